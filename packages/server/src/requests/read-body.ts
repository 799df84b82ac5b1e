import { isObject } from '@tenon/core/internal';
import { z } from 'zod';
import { malformed } from '../http/errors.ts';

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
      if (!result.success) return reject(context, result.error, [items.length]);
      items.push(result.data);
    }
    return items;
  });
}

/** Stands for a part, an item or a tool of a type that this server does not know. */
export interface Other {
  type: 'other';
  given: string;
}

/**
 * An object whose `type` chooses its shape. The APIs gain types all the time, so an unknown one is no fault of shape:
 * its reader decides what the request can do without. `assumed` gives the type of an object that has none.
 */
export function byType<const Shape extends z.ZodObject<{ type: z.ZodLiteral<string> }>>(
  shapes: readonly Shape[],
  assumed?: (given: Record<string, unknown>) => string,
) {
  const known = new Map(shapes.flatMap((shape) => [...shape.shape.type.values].map((type) => [type, shape] as const)));
  return anyObject.transform((given, context): z.output<Shape> | Other => {
    const type = given.type ?? assumed?.(given);
    if (typeof type !== 'string') {
      context.addIssue({ code: 'custom', path: ['type'], message: 'expected a string' });
      return z.NEVER;
    }
    const result = known.get(type)?.safeParse({ ...given, type });
    if (!result) return { type: 'other', given: type };
    return result.success ? result.data : reject(context, result.error);
  });
}

/** The options of a union on `type`, for an error that says what to do about a type that is not among them. */
export function otherType(remedy: string) {
  return {
    error: ({ code, input }: z.core.$ZodRawIssue) =>
      code === 'invalid_union' && isObject(input) && typeof input.type === 'string'
        ? `${quote(input.type)} is not supported. ${remedy}`
        : undefined,
  };
}

/** A client's word, fit to stand in a message. */
export function quote(word: string): string {
  return JSON.stringify(word.slice(0, 128));
}

/** Checks the shape of a body, and names the first field at fault. Ranges and meaning are the runtime's business. */
export function readBody<Shape extends z.ZodType>(body: unknown, shape: Shape): z.output<Shape> {
  if (!isObject(body)) throw malformed('The body must be a JSON object.');
  const result = shape.safeParse(body);
  if (result.success) return result.data;
  const { path, message } = explain(result.error.issues);
  const param = z.core.toDotPath(path);
  throw malformed(`Invalid \`${param}\`: ${message.replace(/^Invalid (input|option): /, '')}.`, param);
}

function reject(context: z.RefinementCtx, error: z.ZodError, place: PropertyKey[] = []): never {
  const { path, message } = explain(error.issues);
  context.addIssue({ code: 'custom', path: [...place, ...path], message });
  return z.NEVER;
}

/** Of the alternatives of a union, the one that got furthest is the one that the client meant. */
function explain([issue]: readonly z.core.$ZodIssue[]): { path: PropertyKey[]; message: string } {
  const { path = [], message = 'not valid' } = issue ?? {};
  const alternatives = issue?.code === 'invalid_union' ? issue.errors.map(explain) : [];
  const [furthest] = alternatives.sort((a, b) => b.path.length - a.path.length);
  return furthest?.path.length ? { path: [...path, ...furthest.path], message: furthest.message } : { path, message };
}
