import type { SchemaOutline, ToolDefinition } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { parseJson } from './read-value.ts';
import type { ValueBuffer } from './sink.ts';

const FIRST_KEY = /^\{\s*"([^"\\]{0,200})"\s*:/;
const ALLOWS_OTHER_KEYS = /"(?:additional|pattern|unevaluated)Properties":(?!false)/;

/** The arguments inside a lone undeclared parameter, such as `input`, if that holds declared keys and no others. */
export function unwrapArguments(json: string, tool: ToolDefinition, outline: SchemaOutline): ValueBuffer | undefined {
  const [head, key = ''] = FIRST_KEY.exec(json) ?? [];
  const { keys } = outline;
  if (!head || keys.includes(key) || ALLOWS_OTHER_KEYS.test(JSON.stringify(tool.parameters ?? {}))) return undefined;
  const rest = json.slice(head.length, json.lastIndexOf('}')).trim();
  const isText = rest.startsWith('"') && parseJson(rest, outline.property(key));
  const inner = parseJson(isText ? JSON.parse(rest) : rest, outline);
  const value: unknown = inner && JSON.parse(inner.json);
  const given = isObject(value) ? Object.keys(value) : [];
  return given.length > 0 && given.every((one) => keys.includes(one)) ? inner : undefined;
}
