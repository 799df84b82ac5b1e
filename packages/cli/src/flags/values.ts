import { type JsonObject, messageOf } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { InvalidArgumentError } from 'commander';

/** Reads a whole number of at least `least`. */
export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number.isSafeInteger(Number(text)) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number of at least ${least}.`);
  };
}

/** Reads a size as vLLM does: `32k` is 32,000 and `32K` is 32,768, and likewise `m` and `g`. */
export function size(text: string): number {
  const [, digits, unit = ''] = /^(\d+(?:\.\d+)?)([kmg]?)$/i.exec(text) ?? [];
  const base = unit === unit.toLowerCase() ? 1000 : 1024;
  const value = Math.floor(Number(digits) * base ** (unit ? 'kmg'.indexOf(unit.toLowerCase()) + 1 : 0));
  if (value >= 1) return value;
  throw new InvalidArgumentError('Give a size such as 8192, 32k or 2G.');
}

/** Reads any finite number. */
export function number(text: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number.');
}

/** Reads a JSON object, and lays it over that of the same flag given earlier. */
export function jsonObject(text: string, earlier?: JsonObject): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InvalidArgumentError(`It is not valid JSON: ${messageOf(error)}.`);
  }
  if (isObject(value)) return { ...earlier, ...(value as JsonObject) };
  throw new InvalidArgumentError('Give a JSON object.');
}

/** Collects a flag that may be given many times. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
