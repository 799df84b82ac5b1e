import { isObject } from '@tenon/core';
import { z } from 'zod';
import { malformed } from '../http/errors.ts';
import { type Refusals, refuse } from './refusals.ts';

/** Any object, passed on untouched: a copy would lose a key named `__proto__`. */
export const anyObject = z.custom<Record<string, unknown>>(isObject, 'expected an object');

/**
 * A list that is read no further than its first fault. zod would describe every bad item, and a body can hold millions.
 */
export function listOf<Item extends z.ZodType>(item: Item, maxLength = Number.POSITIVE_INFINITY) {
  return z.custom<unknown[]>(Array.isArray, 'expected an array').transform((list, context) => {
    if (list.length > maxLength) {
      context.addIssue(`it has ${list.length} items, and the limit is ${maxLength}`);
      return z.NEVER;
    }
    const items: z.output<Item>[] = [];
    for (const value of list) {
      const result = item.safeParse(value);
      if (!result.success) {
        const { path, message } = explain(result.error.issues);
        context.addIssue({ code: 'custom', path: [items.length, ...path], message });
        return z.NEVER;
      }
      items.push(result.data);
    }
    return items;
  });
}

/** Checks the shape of a body, and names the first field at fault. Ranges and meaning are the runtime's business. */
export function readBody<Shape extends z.ZodType>(body: unknown, shape: Shape, refusals: Refusals): z.output<Shape> {
  if (!isObject(body)) throw malformed('The body must be a JSON object.');
  refuse(body, refusals);
  const result = shape.safeParse(body);
  if (result.success) return result.data;
  const { path, message } = explain(result.error.issues);
  const param = z.core.toDotPath(path);
  throw malformed(`Invalid \`${param}\`: ${message.replace(/^Invalid (input|option): /, '')}.`, param);
}

/** Of the alternatives of a union, the one that got furthest is the one that the client meant. */
function explain([issue]: readonly z.core.$ZodIssue[]): { path: PropertyKey[]; message: string } {
  const { path = [], message = 'not valid' } = issue ?? {};
  const alternatives = issue?.code === 'invalid_union' ? issue.errors.map(explain) : [];
  const [furthest] = alternatives.sort((a, b) => b.path.length - a.path.length);
  return furthest?.path.length ? { path: [...path, ...furthest.path], message: furthest.message } : { path, message };
}
