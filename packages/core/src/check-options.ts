import { inspect } from 'node:util';
import leven, { closestMatch } from 'leven';
import { type ErrorCode, TenonError } from './errors.ts';
import { isObject } from './json.ts';

const KINDS = {
  string: { text: 'a string', holds: (value: unknown) => typeof value === 'string' },
  boolean: { text: 'true or false', holds: (value: unknown) => typeof value === 'boolean' },
  number: { text: 'a number', holds: (value: unknown) => typeof value === 'number' && !Number.isNaN(value) },
  function: { text: 'a function', holds: (value: unknown) => typeof value === 'function' },
  array: { text: 'a list', holds: Array.isArray },
  object: { text: 'an object', holds: isObject },
};

/** What an option's value must be: of a type, one of a list, or, with `true`, whatever its owner accepts. */
export type OptionKind = keyof typeof KINDS | readonly (string | number | boolean)[] | true;

/** Every key of an options type, so that the compiler refuses a table that lacks one or has one too many. */
export type KnownOptions<Options> = { readonly [Key in keyof Required<Options>]: OptionKind };

/**
 * Refuses an unknown key, naming the nearest known one, and a value of the wrong kind. A value of `undefined` counts
 * as not set, and so do `options` as a whole. `owner` names the object in errors, such as `tool()` or `rules[2]`.
 *
 * ```ts
 * const KNOWN: KnownOptions<CacheOptions> = { folder: 'string', mode: ['read', 'write'], keyOf: true };
 * checkOptions('cache()', options, KNOWN);
 * ```
 */
export function checkOptions<Options extends object>(
  owner: string,
  options: Options | undefined,
  known: KnownOptions<NoInfer<Options>>,
  code: 'invalid_config' | 'invalid_request' = 'invalid_config',
): void {
  if (options === undefined) return;
  if (!isObject(options)) throw new TenonError(code, `${owner} takes an object, but was given ${brief(options)}.`);
  const kinds: Readonly<Record<string, OptionKind>> = known;
  const unknown = Object.keys(options).find((key) => !Object.hasOwn(kinds, key));
  if (unknown !== undefined) {
    const remedy = suggest(unknown, Object.keys(kinds));
    throw new TenonError(code, `${owner} has no option ${brief(unknown)}.`, { remedy, param: unknown });
  }
  checkKinds(owner, options, kinds, code);
}

/**
 * For an object that implements a contract, and so may have members of its own: refuses only a name that is near to
 * one which is missing, and a value of the wrong kind.
 */
export function checkMembers(owner: string, object: object, kinds: Readonly<Record<string, OptionKind>>): void {
  if (!isObject(object)) throw new TenonError('invalid_config', `${owner} must be an object, but is ${brief(object)}.`);
  const missing = Object.keys(kinds).filter((key) => !(key in object));
  for (const name of memberNames(object).filter((name) => !Object.hasOwn(kinds, name))) {
    const meant = missing.find((key) => leven(fold(name), fold(key)) <= key.length / 3);
    if (meant === undefined) continue;
    throw new TenonError('invalid_config', `${owner} has no option ${brief(name)}.`, {
      remedy: `Did you mean "${meant}"?`,
      param: name,
    });
  }
  checkKinds(owner, object, kinds, 'invalid_config');
}

function memberNames(object: object | null): string[] {
  if (object === null || object === Object.prototype) return [];
  return [...Object.getOwnPropertyNames(object), ...memberNames(Object.getPrototypeOf(object))];
}

function checkKinds(
  owner: string,
  options: Record<string, unknown>,
  kinds: Readonly<Record<string, OptionKind>>,
  code: ErrorCode,
): void {
  for (const [key, kind] of Object.entries(kinds)) {
    const value = options[key];
    if (value === undefined || kind === true) continue;
    const { text, holds } = typeof kind === 'string' ? KINDS[kind] : oneOf(kind);
    if (holds(value)) continue;
    throw new TenonError(code, `In ${owner}, ${key} must be ${text}, but is ${brief(value)}.`, { param: key });
  }
}

/** A sentence that names the known word nearest to a wrong one. A word that holds the other is nearer than the rest. */
function suggest(word: string, known: readonly string[]): string {
  const wrong = fold(word);
  const folded = known.map(fold);
  const related = folded.filter((other) => other.includes(wrong) || wrong.includes(other));
  const nearest =
    closestMatch(wrong, folded, { maxDistance: 1 }) ?? closestMatch(wrong, related.length ? related : folded);
  return nearest === undefined ? 'It takes none.' : `Did you mean "${known[folded.indexOf(nearest)]}"?`;
}

const fold = (text: string) => text.slice(0, 100).toLowerCase().replace(/[-_]/g, '');

const oneOf = (values: readonly unknown[]) => ({
  text: `one of ${values.map(brief).join(', ')}`,
  holds: (value: unknown) => values.includes(value),
});

/** Objects are not shown, since options may hold secrets. */
function brief(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 100));
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  return inspect(value);
}
