import type { Json } from '@tenon/core';
import { isObject } from '@tenon/core/internal';

/** A right call. Each argument maps to its accepted values, among which `""` means that it may be left out. */
export interface ExpectedCall {
  name: string;
  arguments: Record<string, Json[]>;
}

/** What a model replied. Each call's `arguments` is JSON text. */
export interface Answer {
  text: string;
  calls: readonly { name: string; arguments: string }[];
}

/** `wrong_tool` includes a missing call and an extra one. */
export type Verdict = 'correct' | 'wrong_tool' | 'wrong_arguments' | 'call_as_text';

/** Judges one answer. The calls may come in any order. */
export function score(answer: Answer, expected: readonly ExpectedCall[]): Verdict {
  const names = (calls: readonly { name: string }[]) => JSON.stringify(calls.map((call) => call.name).sort());
  if (names(answer.calls) !== names(expected)) {
    const inText = answer.calls.length < expected.length && expected.some(({ name }) => spellsCall(answer.text, name));
    return inText ? 'call_as_text' : 'wrong_tool';
  }
  const fits = answer.calls.map((call) => {
    const given = parsed(call.arguments);
    return expected.flatMap((right, index) =>
      right.name === call.name && hasMembers(given, right.arguments) ? [index] : [],
    );
  });
  return pairsUp(fits) ? 'correct' : 'wrong_arguments';
}

/** Whether a tool's name stands in the text as it would in a call: right before a quote, bracket or tag. */
function spellsCall(text: string, name: string): boolean {
  return text
    .split(name)
    .slice(1)
    .some((after) => /^(?:"\s*[,}]|[({[>]|\s*<)/.test(after));
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether each call can have an expected call of its own, given those that it fits: a bipartite matching. */
function pairsUp(fits: readonly number[][]): boolean {
  const takenBy = new Map<number, number>();
  const place = (call: number, tried: Set<number>): boolean =>
    (fits[call] ?? []).some((right) => {
      if (tried.has(right)) return false;
      tried.add(right);
      const holder = takenBy.get(right);
      if (holder !== undefined && !place(holder, tried)) return false;
      takenBy.set(right, call);
      return true;
    });
  return fits.every((_, call) => place(call, new Set()));
}

function hasMembers(given: unknown, members: Readonly<Record<string, unknown>>): boolean {
  if (!isObject(given) || Object.keys(given).some((key) => !Object.hasOwn(members, key))) return false;
  return Object.entries(members).every(([key, listed]) => {
    const accepted: unknown[] = Array.isArray(listed) ? listed : [listed];
    return Object.hasOwn(given, key) ? accepted.some((value) => isSame(given[key], value)) : accepted.includes('');
  });
}

function isSame(given: unknown, accepted: unknown): boolean {
  if (typeof accepted === 'string') return typeof given === 'string' && normalised(given) === normalised(accepted);
  if (Array.isArray(accepted)) {
    return (
      Array.isArray(given) &&
      given.length === accepted.length &&
      accepted.every((item, index) => isSame(given[index], item))
    );
  }
  return isObject(accepted) ? hasMembers(given, accepted) : given === accepted;
}

function normalised(text: string): string {
  return text
    .toLowerCase()
    .replace(/[ ,./\-_*^]/g, '')
    .replaceAll("'", '"');
}
