import { TenonError } from '../errors.ts';

/** The error for a field that is ill formed. `fault` goes on from the field's name. */
export const invalid = (param: string, fault: string) =>
  new TenonError('invalid_request', `${param} ${fault}.`, { param });

/** The error for a field that is past a limit. */
export const tooMany = (param: string, limit: string) =>
  new TenonError('limit_exceeded', `${param} exceeds the limit of ${limit}.`, { param });

/** Refuses anything but a string. */
export function checkText(param: string, value: unknown): void {
  if (typeof value !== 'string') throw invalid(param, 'must be a string');
}

/** Refuses anything but one of these words. */
export function checkOneOf(param: string, value: unknown, words: readonly string[]): void {
  if (words.some((word) => word === value)) return;
  throw invalid(param, `must be one of ${words.map((word) => `"${word}"`).join(', ')}`);
}
