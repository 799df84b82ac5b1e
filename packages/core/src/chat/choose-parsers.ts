import type { ModelProfile, Parser, ReasoningParser } from '../contracts/parser.ts';
import { TenonError } from '../errors.ts';

/** Which of the plugins' parsers to use. By default each is recognised from the chat template; false is none. */
export interface ParserChoice {
  toolCallParser?: string | false | undefined;
  reasoningParser?: string | false | undefined;
}

/** The parsers that read a model's replies. */
export interface ChosenParsers {
  parser?: Parser | undefined;
  reasoningParser?: ReasoningParser | undefined;
}

type Candidate = Parser | ReasoningParser;

interface Kind {
  noun: string;
  flag: string;
}

const TOOL: Kind = { noun: 'tool call parser', flag: '--tool-call-parser (toolCallParser)' };
const REASONING: Kind = { noun: 'reasoning parser', flag: '--reasoning-parser (reasoningParser)' };

/** Picks parsers by name or, given the model, by recognition, and adapts the tool call parser to the model. */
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
  let parser = namedParser;
  if (choice.toolCallParser === undefined) {
    const candidates = installed.parsers.filter((one) => !namedReasoning || goTogether(one, namedReasoning));
    parser = byRecognition(candidates, model, TOOL);
  }
  let reasoningParser = namedReasoning;
  if (choice.reasoningParser === undefined) {
    const candidates = installed.reasoningParsers.filter((one) => !parser || goTogether(parser, one));
    reasoningParser = byRecognition(candidates, model, REASONING);
  }
  return { parser: (model && parser?.forModel?.(model)) ?? parser, reasoningParser };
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

function byRecognition<T extends Candidate>(installed: readonly T[], model: ModelProfile | undefined, kind: Kind) {
  if (!model) return undefined;
  // A lone parser that cannot recognise anything was installed in order to be used.
  const fitting = installed.filter((one) => one.recognises?.(model) ?? installed.length === 1);
  const specific = fitting.filter((one) => !('generic' in one && one.generic));
  const best = specific.length > 0 ? specific : fitting;
  if (best.length <= 1) return best[0];
  const names = best.map(({ names }) => `"${names[0]}"`).join(' and ');
  throw new TenonError('parser_mismatch', `The chat template fits more than one ${kind.noun}: ${names}.`, {
    remedy: `Name one with ${kind.flag}.`,
  });
}

function goTogether(a: Candidate, b: Candidate): boolean {
  const accepts = (one: Candidate, other: Candidate) => one.pairsWith?.some((n) => other.names.includes(n)) ?? true;
  return accepts(a, b) && accepts(b, a);
}
