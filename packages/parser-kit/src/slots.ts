import type { ToolCall } from '@tenon/core';

/** What may vary in a format's fixed text, with the pattern that a grammar gives it. A reader keeps none of them. */
export const SLOTS: ReadonlyMap<string, string> = new Map([
  ['{{id}}', '[\\w-]{1,40}'],
  ['{{index}}', '\\d{1,4}'],
  ['{{number}}', '\\d{1,4}'],
]);

/** Splits a text so that every second piece is a slot. */
export const SLOT = /(\{\{(?:id|index|number)\}\})/;

/** Fixed text for the call at this place in its reply. `{{index}}` counts from 0, and `{{number}}` from 1. */
export function fillSlots(text: string, { id }: ToolCall, index: number): string {
  return text
    .replaceAll('{{index}}', String(index))
    .replaceAll('{{number}}', String(index + 1))
    .replaceAll('{{id}}', id.replace(/[^\w-]/g, '_').slice(0, 40) || '0');
}
