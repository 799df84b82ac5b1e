import { isObject } from '@tenon/core/internal';
import type { McpEntry, McpPrompt, McpResource, McpResourceTemplate } from './types.ts';

// Each reader gives a list of one, or of none for an entry that cannot be used.

const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);

export function readResourceEntry(entry: unknown, server: string): McpResource[] {
  if (!isObject(entry) || typeof entry.uri !== 'string') return [];
  const size = typeof entry.size === 'number' ? entry.size : undefined;
  return [{ ...described(entry, server, entry.uri), uri: entry.uri, mimeType: textOf(entry.mimeType), size }];
}

export function readTemplateEntry(entry: unknown, server: string): McpResourceTemplate[] {
  if (!isObject(entry) || typeof entry.uriTemplate !== 'string') return [];
  const { uriTemplate } = entry;
  return [{ ...described(entry, server, uriTemplate), uriTemplate, mimeType: textOf(entry.mimeType) }];
}

export function readPromptEntry(entry: unknown, server: string): McpPrompt[] {
  if (!isObject(entry) || typeof entry.name !== 'string') return [];
  const parameters = [entry.arguments].flat().flatMap((given) => {
    if (!isObject(given) || typeof given.name !== 'string') return [];
    return { name: given.name, description: textOf(given.description), required: given.required === true };
  });
  return [{ ...described(entry, server, entry.name), arguments: parameters }];
}

function described(entry: Record<string, unknown>, server: string, fallbackName: string): McpEntry {
  const name = textOf(entry.name) ?? fallbackName;
  return { server, name, title: textOf(entry.title), description: textOf(entry.description) };
}
