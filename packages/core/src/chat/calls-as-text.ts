import type { ToolCall } from '../contracts/messages.ts';
import type { Parser } from '../contracts/parser.ts';
import { TenonError } from '../errors.ts';

/** A past turn's text and then its calls, in the family's syntax or, where that cannot express them, as JSON. */
export function textWithCalls(text: string, calls: readonly ToolCall[], parser: Parser | undefined): string {
  return [text, written(calls, parser)].filter(Boolean).join('\n');
}

function written(calls: readonly ToolCall[], parser: Parser | undefined): string {
  try {
    if (parser?.writeCalls) return parser.writeCalls(calls);
  } catch (error) {
    if (!TenonError.isInstance(error) || error.code !== 'unsupported') throw error;
  }
  return calls.map((call) => `{"name": ${JSON.stringify(call.name)}, "arguments": ${call.arguments}}`).join('\n');
}
