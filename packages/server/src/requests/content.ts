import { z } from 'zod';
import { byType, listOf, type Other } from './read-body.ts';

/** The most messages, or items of `input`, in one request. */
export const MAX_MESSAGES = 10_000;

/** The parts of a message: texts, and what no text can stand for. */
export type Content = readonly (string | Other)[];

/** A string, or a list of parts. */
export function stringOr<Part extends z.ZodType>(part: Part) {
  return z
    .union([z.string(), listOf(part)], 'expected a string or an array of parts')
    .transform((value) => (typeof value === 'string' ? [value] : value));
}

const typedPart = byType([
  z.object({
    type: z.literal(['text', 'input_text', 'output_text', 'reasoning_text', 'summary_text']),
    text: z.string(),
  }),
  z.object({ type: z.literal('refusal'), refusal: z.string() }),
]).transform((part) => (part.type === 'other' ? part : part.type === 'refusal' ? part.refusal : part.text));

/** The content of a message in OpenAI's APIs. LangChain passes on a bare string among the parts. */
export const content = stringOr(z.union([z.string(), typedPart], 'expected a part'))
  .nullish()
  .transform((parts): Content => parts ?? []);

/** The texts of a content, with a newline between them. */
export function textOf(parts: Content): string {
  return parts.filter((part) => typeof part === 'string').join('\n');
}

/** Stands where a part was left out, so that the model does not make up what it cannot see. */
export function noteOn({ given }: Other): string {
  return `[${/image|audio|video|file|document/.exec(given)?.[0] ?? 'attachment'} left out: only text can be read]`;
}
