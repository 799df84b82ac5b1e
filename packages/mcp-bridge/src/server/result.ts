import { isDeepStrictEqual } from 'node:util';
import { createValidator, type SchemaObject, type ToolResult } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { describe, isForUserOnly, shorten } from './blocks.ts';

/** A server's result as text for the model, without what is meant only for the user. */
export function readResult(result: unknown, outputSchema: SchemaObject | undefined, maxLength: number): ToolResult {
  const { structuredContent: structured, isError } = isObject(result) ? result : ({} as Record<string, unknown>);
  const blocks = blocksOf(result);
  const shown = blocks.filter((block) => !isForUserOnly(block));
  const fault = isError === true ? undefined : misfit(structured, outputSchema);
  const notice = fault && `The call ran, but its result does not fit the tool's output schema: ${fault}.`;
  const text = [notice, ...shown.map(describe)].filter(Boolean).join('\n');
  const isNew = structured !== undefined && (structured !== null || !text) && !isRepeated(structured, blocks);
  const data = isNew ? JSON.stringify(structured) : '';

  // A long text leaves room for the data, and long data for the text.
  const textLength = Math.min(text.length, Math.max(maxLength - data.length, Math.ceil(maxLength / 2)));
  const content = [shorten(text, textLength), shorten(data, maxLength - textLength)].filter(Boolean).join('\n');
  const withheld = shown.length < blocks.length && 'The tool gave output for the user only.';
  return {
    content: content || withheld || (isError ? 'The tool failed, and gave no reason.' : 'The tool gave no output.'),
    isError: isError === true || fault !== undefined,
  };
}

/** The part of a result that is meant only for the user, as text. */
export function userText(result: unknown): string {
  return blocksOf(result).filter(isForUserOnly).map(describe).join('\n');
}

function blocksOf(result: unknown): unknown[] {
  return isObject(result) ? [result.content ?? []].flat() : [];
}

/** Whether the blocks say all that structured content does. SDKs put a value that is no object under a single key. */
function isRepeated(structured: unknown, blocks: unknown[]): boolean {
  const texts = blocks.flatMap((block) => (isObject(block) && block.type === 'text' ? [block.text] : []));
  const values = texts.map(parsed);
  const members = isObject(structured) ? Object.values(structured) : [];
  const forms = members.length === 1 ? [structured, ...members] : [structured];
  const readings = [...texts, ...values, ...(blocks.length > 0 ? [texts, values, blocks] : [])];
  return forms.some((form) => readings.some((reading) => isDeepStrictEqual(form, reading)));
}

function parsed(text: unknown): unknown {
  try {
    return JSON.parse(String(text));
  } catch {
    return text;
  }
}

function misfit(structured: unknown, schema: SchemaObject | undefined): string | undefined {
  if (!schema) return undefined;
  if (structured === undefined) return 'it has no structured content';
  try {
    return createValidator(schema)(structured);
  } catch {
    // The call has run by now, and a broken schema is no reason to keep its result from the model.
    return undefined;
  }
}
