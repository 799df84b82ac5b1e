import type { ChatTemplate, TemplateInput, TemplateMessage } from '../../contracts/checkpoint.ts';
import type { Parser } from '../../contracts/parser.ts';
import { MENDS, type Mend } from './mends.ts';
import { PROBE_TOOL, type Probe, probeOf, textAt } from './probes.ts';

const PROBES = MENDS.flatMap(({ probes }) => probes.map(probeOf));

/**
 * Gives a conversation the shape that this template can print whole: first the mends that probing shows it to need,
 * then the parser's own changes. Templates take other paths when there are tools, so each case is probed, once.
 */
export function historyFitter(template: ChatTemplate, parser: Parser | undefined) {
  const needed = new Map<boolean, readonly Mend[]>();
  return (input: TemplateInput): TemplateInput => {
    const hasTools = input.tools.length > 0;
    const mends = needed.get(hasTools) ?? neededMends(template, parser, hasTools);
    needed.set(hasTools, mends);
    return reshaped({ ...input, messages: mended(input.messages, mends, parser) }, parser);
  };
}

const reshaped = (input: TemplateInput, parser: Parser | undefined) => parser?.reshapeHistory?.(input) ?? input;

function mended(messages: TemplateMessage[], mends: readonly Mend[], parser: Parser | undefined): TemplateMessage[] {
  return mends.reduce((turns, mend) => mend.apply(turns, parser), messages);
}

/** Adopts each mend with which more probes pass, until none helps. Then drops those that later ones made needless. */
function neededMends(template: ChatTemplate, parser: Parser | undefined, hasTools: boolean): readonly Mend[] {
  const render = probeRenderer(template, parser, hasTools);
  const plainest = render(probeOf('user').messages);
  if (plainest === undefined) return [];
  const listing = PROBE_TOOL.function.description;
  const passes = ({ messages, texts }: Probe, mends: readonly Mend[]) => {
    const prompt = render(mended(messages, mends, parser));
    if (prompt === undefined || count(listing, prompt) !== count(listing, plainest)) return false;
    return texts.every((text) => count(text, prompt) === count(text, texts.join()));
  };
  const scoreOf = (mends: readonly Mend[]) => PROBES.filter((probe) => passes(probe, mends)).length;

  const placeOf = (probe: string, turn: number) => render(probeOf(probe).messages)?.indexOf(textAt(turn)) ?? -1;
  const candidates = MENDS.filter((mend) => mend.suits?.({ hasTools, placeOf }) ?? true);
  let adopted: readonly Mend[] = [];
  let score = scoreOf(adopted);
  const adoptsBetter = (more: readonly Mend[]) => {
    const trial = candidates.filter((mend) => adopted.includes(mend) || more.includes(mend));
    const trialScore = scoreOf(trial);
    if (trialScore <= score) return false;
    [adopted, score] = [trial, trialScore];
    return true;
  };
  const singles = candidates.map((mend) => [mend]);
  // Some faults take two mends, of which neither helps alone.
  const pairs = candidates.flatMap((first, index) => candidates.slice(index + 1).map((second) => [first, second]));
  const trials = [...singles, ...pairs];
  while (score < PROBES.length) if (!trials.some(adoptsBetter)) break;

  for (const mend of adopted.toReversed()) {
    const others = adopted.filter((other) => other !== mend);
    if (scoreOf(others) >= score) adopted = others;
  }
  return adopted;
}

/** A conversation's prompt, or `undefined` if the template refuses it. Most mends leave most probes as they are. */
function probeRenderer(template: ChatTemplate, parser: Parser | undefined, hasTools: boolean) {
  const prompts = new Map<string, string | undefined>();
  const tools = hasTools ? [PROBE_TOOL] : [];
  const render = (messages: TemplateMessage[]) => {
    try {
      return template.render(reshaped({ messages, tools, variables: { add_generation_prompt: true } }, parser));
    } catch {
      return undefined;
    }
  };
  return (messages: TemplateMessage[]) => {
    const key = JSON.stringify(messages);
    if (!prompts.has(key)) prompts.set(key, render(messages));
    return prompts.get(key);
  };
}

const count = (text: string, within: string) => within.split(text).length - 1;
