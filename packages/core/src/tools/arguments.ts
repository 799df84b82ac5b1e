import { MAX_NESTING } from '../chat/check-request.ts';
import type { Json, JsonObject } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { messageOf } from '../errors.ts';
import { canonicalJson, isObject, nestsDeeperThan } from '../json.ts';
import { lossInParsing } from '../json-text.ts';
import { dropNulls } from '../schema/drop-nulls.ts';
import { type GateSession, hookTimeout } from './session.ts';
import { isPlain, toJson } from './to-json.ts';
import { withinTime } from './within-time.ts';

/** A call's valid arguments. A tool's `parse` may give another value each time, so its value is made once and kept. */
export interface Arguments {
  /** What fits the tool's `parameters`. */
  input: JsonObject;
  /** What the tool runs with. */
  value: unknown;
  /** That value as JSON, which is what rules, hooks and people see. */
  shown: JsonObject;
}

export const isSameJson = (a: unknown, b: unknown) => canonicalJson(a) === canonicalJson(b);

/** The arguments as a value, or what is wrong with their text. */
export function readArguments(text: string): { args: JsonObject } | { fault: string } {
  try {
    const args: unknown = JSON.parse(text.trim() || '{}');
    if (!isObject(args)) return { fault: 'they must be a JSON object' };
    if (nestsDeeperThan(args, MAX_NESTING)) return { fault: `they nest more than ${MAX_NESTING} levels deep` };
    const loss = lossInParsing(text);
    return loss ? { fault: loss } : { args: args as JsonObject };
  } catch (error) {
    return { fault: `they are not valid JSON (${messageOf(error)})` };
  }
}

/** Takes the text of arguments through all of a tool's checks. Rejects if those take too long. */
export async function prepareArguments(
  text: string,
  tool: Tool,
  session: GateSession,
): Promise<Arguments | { fault: string }> {
  const read = readArguments(text);
  if ('fault' in read) return read;
  const work = () => applyChecks(read.args, tool, session).catch((error: unknown) => ({ fault: messageOf(error) }));
  return withinTime(work, hookTimeout(session), session.signal);
}

async function applyChecks(written: JsonObject, tool: Tool, { validators }: GateSession) {
  const schema = tool.parameters ?? {};
  const faultIn = validators.for(schema);
  const faultAsWritten = faultIn(written);
  const input = faultAsWritten ? dropNulls(written, schema) : written;
  const schemaFault = faultAsWritten && !isSameJson(input, written) ? faultIn(input) : faultAsWritten;
  const fault = schemaFault ?? (await tool.validate?.(structuredClone(input)));
  if (fault !== undefined) return { fault };
  const parsed = tool.parse ? await tool.parse(structuredClone(input)) : { value: input };
  return 'fault' in parsed ? parsed : { input, value: parsed.value, shown: show(parsed.value) };
}

function show(value: unknown): JsonObject {
  const json = toJson(value) ?? null;
  return isObject(json) ? json : { value: json };
}

/**
 * Arguments that were parsed again after a pause, with the values that were shown before it: a default such as a new
 * id or the time differs by now. Gives `undefined` if those values cannot be made again.
 */
export function asShown(args: Arguments, shown: JsonObject): Arguments | undefined {
  if (isSameJson(args.shown, shown)) return args;
  const value = restore(args.value, isObject(toJson(args.value)) ? shown : (shown.value ?? null));
  return isSameJson(show(value), shown) ? { ...args, value, shown } : undefined;
}

/** The fresh value says of what type each part is, which JSON does not. */
function restore(fresh: unknown, shown: Json): unknown {
  if (isSameJson(toJson(fresh), shown)) return fresh;
  if (Array.isArray(fresh) && Array.isArray(shown)) return shown.map((item, index) => restore(fresh[index], item));
  if (isPlain(fresh) && isObject(shown)) {
    return Object.fromEntries(Object.entries(shown).map(([key, member]) => [key, restore(fresh[key], member)]));
  }
  if (fresh instanceof Date && typeof shown === 'string') return new Date(shown);
  if (typeof fresh === 'bigint') return /^-?\d+$/.test(String(shown)) ? BigInt(String(shown)) : fresh;
  return typeof fresh === 'object' && fresh !== null ? fresh : structuredClone(shown);
}
