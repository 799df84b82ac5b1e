import { checkOptions, type SchemaOutline, TenonError, type ValueSyntax } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { anyTool, fixed, sequence } from '../grammar.ts';
import type { CallDraft } from '../reading/reply.ts';
import { matchWords, type Reading, type Scanner } from '../reading/scanner.ts';
import { fillSlots, SLOT } from '../slots.ts';
import { JSON_DIALECT } from '../values/dialect.ts';
import { parseJson, readValue, UNTYPED } from '../values/read-value.ts';
import { ValueBuffer } from '../values/sink.ts';
import { writeArguments } from '../values/write-value.ts';
import type { CallBody } from './call-body.ts';

/** JSON as a chat template's `tojson` prints it, which is what models were trained on. */
export const SPACED_JSON: ValueSyntax = { whitespace: 'spaced' };

/** A call that is one JSON object. The reader takes its keys in any order, and ignores others. */
export interface JsonCall {
  /** The object as the model writes it, with `"{{name}}"` and then `{{arguments}}`, and any `{{id}}` or `{{index}}`. */
  json: string;
  /** The whitespace inside the arguments. The default is `spaced`. */
  whitespace?: ValueSyntax['whitespace'];
}

/** The keys under which a call has its name and its arguments. */
interface CallKeys {
  name: string;
  arguments: string;
}

const USUAL_KEYS: CallKeys = { name: 'name', arguments: 'arguments' };

/** The body `{"name": NAME, "arguments": {...}}`. Either key for the arguments is read; this one is written. */
export function jsonCall(argumentsKey: 'arguments' | 'parameters' = 'arguments'): CallBody {
  return jsonBody({ json: `{"name": "{{name}}", "${argumentsKey}": {{arguments}}}` });
}

export function jsonBody(shape: JsonCall): CallBody {
  checkOptions('a JSON body', shape, { json: 'string', whitespace: ['bounded', 'spaced', 'none'] });
  const keys = keysOf(shape.json);
  const [before = '', middle = '', after = ''] = shape.json.split(/"\{\{name\}\}"|\{\{arguments\}\}/);
  const syntax = { whitespace: shape.whitespace ?? 'spaced' };
  const head = (name: string) => sequence(JSON.stringify(name), fixed(middle, []));
  return {
    dialect: JSON_DIALECT,
    read: (scan, call) => readKeyedCall(scan, call, keys),
    grammar: (tools) => sequence(fixed(before, []), anyTool(tools, head, syntax), fixed(after, [])),
    write(call, index = 0) {
      const fill = (text: string) => fillSlots(text, call, index);
      return (
        fill(before) + JSON.stringify(call.name) + fill(middle) + writeArguments(call.arguments, syntax) + fill(after)
      );
    },
    starts: (name) => (SLOT.test(before + middle) ? [] : [before + JSON.stringify(name) + middle]),
  };
}

function keysOf(json: string): CallKeys {
  const name = /"([^"]+)"\s*:\s*"\{\{name\}\}"/.exec(json);
  const args = /"([^"]+)"\s*:\s*\{\{arguments\}\}/.exec(json);
  const filled = parseJson(json.replace(/\{\{\w+\}\}/g, '0'), UNTYPED);
  const object: unknown = filled && JSON.parse(filled.json);
  if (name?.[1] && args?.[1] && name.index < args.index && isObject(object) && name[1] in object && args[1] in object) {
    return { name: name[1], arguments: args[1] };
  }
  throw new TenonError('invalid_config', `The body ${json} is no JSON object with "{{name}}" and then {{arguments}}.`);
}

/**
 * Reads a call that is one JSON object, with its keys in any order. Returns whether it is a whole call. If `isCall`
 * refuses the name, the object is still read to its end, but the call never starts.
 */
export function readJsonCall(scan: Scanner, call: CallDraft, isCall?: (name: string) => boolean): Reading<boolean> {
  return readKeyedCall(scan, call, USUAL_KEYS, isCall);
}

function* readKeyedCall(
  scan: Scanner,
  call: CallDraft,
  keys: CallKeys,
  isCall?: (name: string) => boolean,
): Reading<boolean> {
  let outline: SchemaOutline | undefined;
  let streamed = false;
  /** Arguments that could not be streamed, since they came before the name or inside a string. */
  let held: string | undefined;
  /** Objects under other keys. Where the arguments' key is misspelt, they would be lost. */
  const strays: string[] = [];
  if (!(yield* matchWords(scan, ['{']))) return false;
  do {
    yield* scan.space();
    const key = (yield* scan.peek()) === '"' ? asString(yield* readJson(scan)) : undefined;
    if (key === undefined || !(yield* matchWords(scan, [':']))) return false;
    const isArguments = key === keys.arguments || key === 'arguments' || key === 'parameters';
    // A second name or second arguments would contradict what has been announced.
    if (outline && (key === keys.name || (isArguments && streamed))) return false;
    yield* scan.space();
    if (isArguments && outline && (yield* scan.peek()) === '{') {
      streamed = yield* readValue(scan, call, outline);
      if (!streamed) return false;
      continue;
    }
    const json = yield* readJson(scan);
    if (json === undefined) return false;
    const name = key === keys.name ? asString(json) : undefined;
    if (isArguments) held = asString(json) ?? json;
    else if (name && (isCall?.(name) ?? true)) outline = call.start(name);
    else if (json.startsWith('{')) strays.push(json);
  } while (yield* matchWords(scan, [',']));
  if (!(yield* matchWords(scan, ['}'])) || !outline) return false;
  if (!streamed && held === undefined) {
    const declared = outline.keys;
    const fitting = strays.filter((json) => Object.keys(JSON.parse(json)).some((key) => declared.includes(key)));
    if (fitting.length > 1) return false;
    held = fitting[0];
  }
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
