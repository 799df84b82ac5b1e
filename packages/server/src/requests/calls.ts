import { isObject } from '@tenon/core/internal';
import { z } from 'zod';
import { excessOf } from '../http/body.ts';
import { anyObject } from './read-body.ts';

/** A model calls only functions. A `custom` tool takes free text, and `search` is the client's search for more tools. */
export type ToolKind = 'function' | 'custom' | 'search';

/** A tool as the client names it. */
export interface ToolName {
  name: string;
  namespace?: string | null | undefined;
}

/** A call as the client sees it. */
export interface ClientCall extends ToolName {
  kind: ToolKind;
  id: string;
  /** The input of a custom tool, and the arguments of any other. */
  text: string;
}

/** The arguments of a past call. Clients send nothing, or an empty string, for a call that had none. */
export const pastArguments = z
  .union([z.string(), anyObject], 'expected the text of a JSON object')
  .nullish()
  .transform((value) => (typeof value === 'string' ? value : JSON.stringify(value ?? {})))
  .transform((text) => (['', 'null'].includes(text.trim()) ? '{}' : text));

/** The model writes a custom tool's text as the one argument of a function. */
export function argumentsOf({ kind, text }: ClientCall): string {
  return kind === 'custom' ? `{"input": ${JSON.stringify(text)}}` : text;
}

/** Undoes `argumentsOf`. A model that is not held to the schema may rename the argument, which has one meaning. */
export function customInputOf(text: string): string {
  const given = parseObject(text) ?? {};
  const values = Object.values(given);
  const input = values.length === 1 ? values[0] : given.input;
  return typeof input === 'string' ? input : text;
}

/** The text itself if it is a JSON object, and otherwise an object that quotes it, so that nothing is lost. */
export function objectText(text: string): string {
  return parseObject(text) ? text : `{"invalid_json": ${JSON.stringify(text)}}`;
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) && !excessOf(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
