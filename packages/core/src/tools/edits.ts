import type { Json, JsonObject } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { isObject } from '../json.ts';
import { type Arguments, isSameJson, prepareArguments } from './arguments.ts';
import type { GateSession } from './session.ts';

type Part = Json | undefined;

/**
 * Takes a person's edit through a tool's checks. They were shown the schema's output and write its input, so what
 * they left alone is not transformed a second time. An edit `isClear` unless the schema turns what they typed into
 * something else than they may have meant, as when they type cents and it takes them for dollars.
 */
export async function prepareEdit(
  edit: JsonObject,
  before: Arguments | undefined,
  tool: Tool,
  session: GateSession,
): Promise<{ args: Arguments; isClear: boolean } | { fault: string }> {
  const typed: JsonObject = JSON.parse(JSON.stringify(edit));
  const args = await prepareArguments(JSON.stringify(asInput(typed, before?.shown, before?.input)), tool, session);
  if ('fault' in args) return args;
  const altered = alteredPaths(typed, args.shown, before?.input);
  if (altered.length === 0) return { args, isClear: true };
  // A transform that only tidies, such as trimming, leaves its own output alone.
  const again = await prepareArguments(JSON.stringify(args.shown), tool, session);
  const at = (whole: Part, path: string[]) => path.reduce(partOf, whole);
  return { args, isClear: 'shown' in again && altered.every((path) => at(again.shown, path) === at(args.shown, path)) };
}

/** The edit, with each part that is still as it was shown put back as it was written. */
function asInput(typed: Json, shown: Part, written: Part): Json {
  if (written === undefined) return typed;
  if (isSameJson(typed, shown)) return written;
  const inner = (part: Json, key: string | number) => asInput(part, partOf(shown, key), partOf(written, key));
  if (Array.isArray(typed)) return typed.map(inner);
  if (!isObject(typed)) return typed;
  return Object.fromEntries(Object.entries(typed).map(([key, part]) => [key, inner(part, key)]));
}

/** The places at which something newly typed has become another value of its own type. */
function alteredPaths(typed: Json, result: Part, written: Part): string[][] {
  if (typeof typed !== 'object' || typed === null) {
    return typeof result === typeof typed && result !== typed && written !== typed ? [[]] : [];
  }
  return Object.entries(typed).flatMap(([key, part]) =>
    alteredPaths(part, partOf(result, key), partOf(written, key)).map((path) => [key, ...path]),
  );
}

function partOf(whole: Part, key: string | number): Part {
  return typeof whole === 'object' && whole !== null && Object.hasOwn(whole, key) ? Reflect.get(whole, key) : undefined;
}
