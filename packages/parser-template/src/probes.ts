import type { Json, JsonObject, TemplateTool, ToolCall } from '@tenon/core';
import { afterPrompt, type TemplatePrinter } from '@tenon/core/internal';

export const NAMES = ['probe_alpha', 'probe_beta'] as const;
export const IDS = ['probeIdAa', 'probeIdBb'] as const;
export const KEYS = ['keyFirst', 'keySecond'] as const;
export const VALUES = ['valueFirst', 'valueSecond'] as const;
export const ANSWER = 'ProbedAnswer';
export const THOUGHT = 'ProbedThought';

export const TOOLS: TemplateTool[] = NAMES.map((name) => {
  const properties = Object.fromEntries(KEYS.map((key) => [key, { type: 'string', description: 'A value.' }]));
  return {
    type: 'function',
    function: { name, description: 'A probe.', parameters: { type: 'object', properties, required: [] } },
  };
});

/** Says what could not be learned. */
export class Unlearned extends Error {}

/** The first or the second call of a probe. By default it has two strings. */
export function probeCall(place: 0 | 1, first?: Json): ToolCall {
  const args: JsonObject = { [KEYS[0]]: first === undefined ? VALUES[0] : first, [KEYS[1]]: VALUES[1] };
  return { id: IDS[place], name: NAMES[place], arguments: JSON.stringify(args) };
}

/** What the model would have written for a turn, or `''` if the template refuses it. */
export function replyOf(printer: TemplatePrinter, turn: Parameters<TemplatePrinter['turn']>[0]): string {
  return orNothing(() => afterPrompt(printer.turn(turn), printer.prompt()));
}

export function orNothing(print: () => string): string {
  try {
    return print();
  } catch {
    return '';
  }
}
