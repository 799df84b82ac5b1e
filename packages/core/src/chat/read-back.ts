import { isDeepStrictEqual } from 'node:util';
import type { JsonObject, ToolCall } from '../contracts/messages.ts';
import type { ModelProfile, Parser } from '../contracts/parser.ts';
import { parseReply } from './parse-reply.ts';
import {
  afterPrompt,
  type TemplateHabits,
  type TemplatePrinter,
  templatePrinters,
  withHabits,
} from './template-printer.ts';

/** Whether a parser reads calls as a chat template prints them. */
export interface ReadBack {
  /** The parser, which gives the template its past turns as it demands them. */
  parser: Parser;
  /** Whether the template prints calls at all. If not, it is no evidence either way. */
  printed: boolean;
  /** The kind of call that was misread, such as `a call with nested values`. */
  fault?: string | undefined;
}

const typed = (type: string, more: JsonObject = {}) => ({ type, description: 'A value.', ...more });
const TOOL = {
  name: 'probe_save',
  description: 'Saves a note.',
  parameters: {
    type: 'object',
    properties: {
      count: typed('integer'),
      done: typed('boolean'),
      owner: typed('object', {
        properties: { active: typed('boolean'), scores: typed('array', { items: typed('number') }) },
      }),
      tags: typed('array', { items: typed('string') }),
      text: typed('string'),
    },
    required: [],
  },
};
const [FIRST, SECOND] = ['FirstProbedText', 'SecondProbedText'];
const MARKER = /<[^<>\s]{1,40}>|\[[A-Z_/]+\]/g;

const callsWith = (...all: JsonObject[]): ToolCall[] =>
  all.map((args, index) => ({ id: `probeId0${index}`, name: TOOL.name, arguments: JSON.stringify(args) }));

/** Prints hard calls with a model's template and has the parser read them, under each habit that the template may have. */
export function readBack(parser: Parser, model: ModelProfile): ReadBack {
  let best: (Trial & { habits: TemplateHabits }) | undefined;
  for (const printer of templatePrinters(model, [{ type: 'function', function: TOOL }], parser)) {
    const trial = tryProbes(parser, printer, [...(model.stops ?? []), ...(parser.stopTokens ?? [])]);
    if (trial && trial.passed > (best?.passed ?? -1)) best = { ...trial, habits: printer.habits };
    if (trial && !trial.fault) break;
  }
  if (!best) return { parser, printed: false };
  const { habits, fault } = best;
  if (Object.keys(habits).length === 0) return { parser, printed: true, fault };
  const reshapeHistory: Parser['reshapeHistory'] = (input) =>
    withHabits(parser.reshapeHistory?.(input) ?? input, habits);
  return {
    parser: Object.assign(Object.create(Object.getPrototypeOf(parser)), parser, { reshapeHistory }),
    printed: true,
    fault,
  };
}

interface Trial {
  passed: number;
  fault?: string;
}

/** Gives nothing if the template prints no call. */
function tryProbes(parser: Parser, printer: TemplatePrinter, stops: readonly string[]): Trial | undefined {
  const print = (calls: ToolCall[]) =>
    attempt(() => {
      const text = afterPrompt(printer.turn({ calls, answered: true }), printer.prompt());
      return stops.reduce((reply, stop) => reply.split(stop)[0] ?? '', text);
    });
  const plain = callsWith({ count: 3, text: FIRST });
  if (!print(plain)?.includes(FIRST)) return undefined;

  const several = callsWith({ text: FIRST }, { text: SECOND });
  const canWrite = (text: string) => attempt(() => parser.writeCalls?.(callsWith({ text }))) !== undefined;
  const markers = attempt(() => parser.writeCalls?.(plain))?.match(MARKER) ?? [];
  const marked = `a ${[...new Set(markers)].filter((marker) => !stops.includes(marker) && canWrite(marker)).join(' b ')} c`;
  const probes: Record<string, ToolCall[] | undefined> = {
    'a plain call': plain,
    'a call with no arguments': callsWith({}),
    'a call with nested values': callsWith({
      done: false,
      owner: { active: true, scores: [1, -2.5] },
      tags: ['a, b', ']'],
    }),
    'a string with quotes and line breaks': callsWith({ text: 'It\'s "5\\6" <é> &\n  {more}.' }),
    'a string that holds markers': canWrite(marked) ? callsWith({ text: marked }) : undefined,
    // A template that takes one call a turn is given no more.
    'several calls in one turn': print(several)?.includes(SECOND) ? several : undefined,
  };
  const valuesOf = (calls: readonly ToolCall[]) => calls.map((call) => [call.name, JSON.parse(call.arguments)]);
  const passed = Object.values(probes).findIndex((calls) => {
    if (!calls) return false;
    const { message, problems } = parseReply({ parser, tools: [TOOL], chunks: [print(calls) ?? ''] });
    return problems.length > 0 || !isDeepStrictEqual(valuesOf(message.toolCalls ?? []), valuesOf(calls));
  });
  const fault = Object.keys(probes)[passed];
  return fault ? { passed, fault } : { passed: Infinity };
}

/** A template or a writer that refuses a probe has answered it. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
