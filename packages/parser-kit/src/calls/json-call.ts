import type { SchemaOutline, ValueSyntax } from '@tenon/core';
import { anyTool, sequence } from '../grammar.ts';
import { type CallDraft, ValueBuffer } from '../reading/reply.ts';
import { matchWords, type Reading, type Scanner } from '../reading/scanner.ts';
import { JSON_DIALECT } from '../values/dialect.ts';
import { parseJson, readValue, UNTYPED } from '../values/read-value.ts';
import { writeArguments } from '../values/write-value.ts';
import type { CallBody } from './call-body.ts';

/** JSON as a chat template's `tojson` prints it, which is what models were trained on. */
export const SPACED_JSON: ValueSyntax = { whitespace: 'spaced' };

/** The body `{"name": NAME, "arguments": {...}}`. Either key for the arguments is read; this one is written. */
export function jsonCall(argumentsKey: 'arguments' | 'parameters' = 'arguments'): CallBody {
  const middle = (name: string) => `${JSON.stringify(name)}, "${argumentsKey}": `;
  return {
    dialect: JSON_DIALECT,
    read: readJsonCall,
    grammar: (tools) => sequence('{"name": ', anyTool(tools, middle, SPACED_JSON), '}'),
    write: (call) => `{"name": ${middle(call.name)}${writeArguments(call.arguments)}}`,
  };
}

/**
 * Reads a call that is one JSON object, with its keys in any order. Returns whether it is a whole call. If `isCall`
 * refuses the name, the object is still read to its end, but the call never starts.
 */
export function* readJsonCall(scan: Scanner, call: CallDraft, isCall?: (name: string) => boolean): Reading<boolean> {
  let outline: SchemaOutline | undefined;
  let streamed = false;
  /** Arguments that could not be streamed, since they came before the name or inside a string. */
  let held: string | undefined;
  if (!(yield* matchWords(scan, ['{']))) return false;
  do {
    yield* scan.space();
    const key = (yield* scan.peek()) === '"' ? asString(yield* readJson(scan)) : undefined;
    if (key === undefined || !(yield* matchWords(scan, [':']))) return false;
    const isArguments = key === 'arguments' || key === 'parameters';
    // A second name or second arguments would contradict what has been announced.
    if (outline && (key === 'name' || (isArguments && streamed))) return false;
    yield* scan.space();
    if (isArguments && outline && (yield* scan.peek()) === '{') {
      streamed = yield* readValue(scan, call, outline);
      if (!streamed) return false;
      continue;
    }
    const json = yield* readJson(scan);
    if (json === undefined) return false;
    const name = key === 'name' ? asString(json) : undefined;
    if (isArguments) held = asString(json) ?? json;
    else if (name && (isCall?.(name) ?? true)) outline = call.start(name);
  } while (yield* matchWords(scan, [',']));
  if (!(yield* matchWords(scan, ['}'])) || !outline) return false;
  return streamed || !held || held === 'null' || addHeld(call, held, outline);
}

function addHeld(call: CallDraft, json: string, outline: SchemaOutline): boolean {
  const value = json.trimStart().startsWith('{') ? parseJson(json, outline) : undefined;
  if (!value) return false;
  call.add(value.json);
  call.malformed ||= value.malformed;
  return true;
}

function* readJson(scan: Scanner): Reading<string | undefined> {
  const value = new ValueBuffer();
  yield* scan.space();
  return (yield* readValue(scan, value, UNTYPED)) ? value.json : undefined;
}

function asString(json: string | undefined): string | undefined {
  return json?.startsWith('"') ? JSON.parse(json) : undefined;
}
