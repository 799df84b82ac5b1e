import { isObject } from '@tenon/core';
import { z } from 'zod';
import { listOf } from './read-body.ts';

/** The most messages, or items of `input`, in one request. */
export const MAX_MESSAGES = 10_000;

/** The options of a union on `type`, for an error that says what to do about a type that is not among them. */
export function otherType(remedy: string) {
  return {
    error: ({ code, input }: z.core.$ZodRawIssue) =>
      code === 'invalid_union' && isObject(input) && typeof input.type === 'string'
        ? `"${input.type.slice(0, 64)}" is not supported. ${remedy}`
        : undefined,
  };
}

const part = z.discriminatedUnion(
  'type',
  [
    z.object({
      type: z.enum(['text', 'input_text', 'output_text', 'reasoning_text', 'summary_text']),
      text: z.string(),
    }),
    z.object({ type: z.literal('refusal'), refusal: z.string() }),
  ],
  otherType('This server takes only text: leave the part out, or describe it in a text part'),
);

/** A string, or text parts, which become one string with a newline between them. */
export const content = z
  .union([z.string(), listOf(part)], 'expected a string or an array of text parts')
  .transform((value) =>
    typeof value === 'string' ? value : value.map((item) => ('text' in item ? item.text : item.refusal)).join('\n'),
  );
