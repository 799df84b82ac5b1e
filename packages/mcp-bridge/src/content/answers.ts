import type { Message } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { describe, isForUserOnly, shorten } from '../server/blocks.ts';
import type { McpResourceContent } from './types.ts';

/** The parts of an answer to `resources/read`. */
export function partsOf(answer: unknown, uri: string): McpResourceContent['parts'] {
  return listIn(answer, 'contents').flatMap((part): McpResourceContent['parts'] => {
    const mimeType = typeof part.mimeType === 'string' ? part.mimeType : undefined;
    const about = { uri: typeof part.uri === 'string' ? part.uri : uri, mimeType };
    if (typeof part.text === 'string') return [{ ...about, text: part.text }];
    return typeof part.blob === 'string' ? [{ ...about, bytes: Buffer.from(part.blob, 'base64') }] : [];
  });
}

/** An answer to `resources/read` as text for a model. */
export function resourceText(answer: unknown): string {
  const blocks = listIn(answer, 'contents').map((resource) => ({ type: 'resource', resource }));
  const shown = blocks.filter((block) => !isForUserOnly(block));
  if (shown.length < blocks.length && shown.length === 0) return 'The resource is for the user only.';
  return shown.map(describe).join('\n') || 'The resource is empty.';
}

/** An answer to `prompts/get` as turns. A server's text never gets the authority of a system message. */
export function promptMessages(answer: unknown, maxLength: number): Message[] {
  const turns: { role: 'user' | 'assistant'; content: string }[] = [];
  for (const message of listIn(answer, 'messages')) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const blocks = [message.content].flat().filter((block) => !isForUserOnly(block));
    const content = blocks.map(describe).filter(Boolean).join('\n');
    const last = turns.at(-1);
    // A message holds one block, so a server spreads a turn over several.
    if (content && last?.role === role) last.content += `\n\n${content}`;
    else if (content) turns.push({ role, content });
  }
  return turns.map(({ role, content }) => ({ role, content: shorten(content, maxLength) }));
}

function listIn(answer: unknown, key: string): Record<string, unknown>[] {
  const list = isObject(answer) ? answer[key] : undefined;
  if (!Array.isArray(list)) throw new Error(`its answer holds no list of ${key}`);
  return list.filter(isObject);
}
