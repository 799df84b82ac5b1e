import type { ModelProfile, Parser, ReasoningParser } from '../contracts/parser.ts';
import { TenonError } from '../errors.ts';
import { readBack } from './read-back.ts';

/** Which of the plugins' parsers to use. By default each is recognised from the chat template; false is none. */
export interface ParserChoice {
  toolCallParser?: string | false | undefined;
  reasoningParser?: string | false | undefined;
}

/** The parsers that read a model's replies. */
export interface ChosenParsers {
  parser?: Parser | undefined;
  reasoningParser?: ReasoningParser | undefined;
  /** Why the parser does not fit the model's template or, if there is none, why none does. */
  misfit?: string | undefined;
}

type Candidate = Parser | ReasoningParser;

interface Kind {
  noun: string;
  flag: string;
}

const TOOL: Kind = { noun: 'tool call parser', flag: '--tool-call-parser (toolCallParser)' };
const REASONING: Kind = { noun: 'reasoning parser', flag: '--reasoning-parser (reasoningParser)' };

/**
 * Picks parsers by name or, given the model, by recognition, and adapts them to the model. A parser that recognises
 * a template is picked only if it also reads back the calls that the template prints.
 */
export function chooseParsers(
  installed: { parsers: readonly Parser[]; reasoningParsers: readonly ReasoningParser[] },
  choice: ParserChoice,
  model?: ModelProfile,
): ChosenParsers {
  const namedParser = byName(installed.parsers, choice.toolCallParser, TOOL);
  const namedReasoning = byName(installed.reasoningParsers, choice.reasoningParser, REASONING);
  if (namedParser && namedReasoning && !goTogether(namedParser, namedReasoning)) {
    throw new TenonError(
      'parser_mismatch',
      `The tool call parser "${choice.toolCallParser}" cannot be paired with the reasoning parser "${choice.reasoningParser}".`,
      { remedy: 'Name only one of them.' },
    );
  }
  const misfits: string[] = [];
  const adapted = new Map<Parser, Parser>();
  const fits = (one: Parser) => {
    if (!model) return true;
    const { parser, fault } = readBack(one.forModel?.(model) ?? one, model);
    adapted.set(one, parser);
    if (fault) misfits.push(`The parser "${one.names[0]}" cannot read ${fault} as the chat template prints it.`);
    return !fault;
  };

  let parser = namedParser;
  if (choice.toolCallParser === undefined) {
    const candidates = installed.parsers.filter((one) => !namedReasoning || goTogether(one, namedReasoning));
    parser = byRecognition(candidates, model, TOOL, fits);
    if (parser) misfits.length = 0;
    else if (model) misfits.push(...candidates.flatMap((one) => one.misfit?.(model) ?? []));
  }
  if (parser && !adapted.has(parser)) fits(parser);
  let reasoningParser = namedReasoning;
  if (choice.reasoningParser === undefined) {
    const candidates = installed.reasoningParsers.filter((one) => !parser || goTogether(parser, one));
    reasoningParser = byRecognition(candidates, model, REASONING);
  }
  return {
    parser: parser && (adapted.get(parser) ?? parser),
    reasoningParser: (model && reasoningParser?.forModel?.(model)) ?? reasoningParser,
    ...(misfits.length > 0 && { misfit: misfits.join(' ') }),
  };
}

function byName<T extends Candidate>(installed: readonly T[], name: string | false | undefined, kind: Kind) {
  if (typeof name !== 'string') return undefined;
  const [found, second] = installed.filter(({ names }) => names.includes(name));
  if (second) {
    throw new TenonError('plugin_doubled', `Two plugins provide a ${kind.noun} named "${name}".`, {
      remedy: 'Remove one, or give it another name.',
    });
  }
  if (found) return found;
  const names = installed.flatMap(({ names }) => names).sort();
  throw new TenonError('unknown_parser', `No ${kind.noun} named ${JSON.stringify(name)}.`, {
    remedy: `Installed: ${names.join(', ') || 'none'}.`,
  });
}

function byRecognition<T extends Candidate>(
  installed: readonly T[],
  model: ModelProfile | undefined,
  kind: Kind,
  fits = (_: T) => true,
) {
  if (!model) return undefined;
  // A lone parser that cannot recognise anything was installed in order to be used.
  const recognises = (one: T) => (one.recognises ? one.recognises(model) && fits(one) : installed.length === 1);
  const best = installed.filter((one) => !one.generic && recognises(one));
  if (best.length <= 1) return best[0] ?? installed.find((one) => one.generic && recognises(one));
  const names = best.map(({ names }) => `"${names[0]}"`).join(' and ');
  throw new TenonError('parser_mismatch', `The chat template fits more than one ${kind.noun}: ${names}.`, {
    remedy: `Name one with ${kind.flag}.`,
  });
}

function goTogether(a: Candidate, b: Candidate): boolean {
  const accepts = (one: Candidate, other: Candidate) => one.pairsWith?.some((n) => other.names.includes(n)) ?? true;
  return accepts(a, b) && accepts(b, a);
}
