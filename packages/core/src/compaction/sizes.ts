import type { Message } from '../contracts/messages.ts';

/** About what a template puts around a message. */
const FRAME = 24;
const CUT = '\n[...]\n';

/** The size of messages in characters, which any model's tokens are roughly in proportion to. */
export function sizeOf(messages: readonly Message[]): number {
  let size = 0;
  for (const message of messages) {
    size += FRAME + message.content.length;
    if (message.role !== 'assistant') continue;
    size += message.reasoning?.length ?? 0;
    for (const call of message.toolCalls ?? []) size += FRAME + call.name.length + call.arguments.length;
  }
  return size;
}

/** A text with as much of its middle left out as brings it to `size`. */
export function clipped(text: string, size: number): string {
  if (text.length <= size) return text;
  const half = Math.max(1, Math.floor((size - CUT.length) / 2));
  return text.slice(0, half).replace(/[\ud800-\udbff]$/, '') + CUT + text.slice(-half).replace(/^[\udc00-\udfff]/, '');
}

/** The start of a request. Its end may be attached text, which must not be parted from the words that introduce it. */
export function startOf(text: string, size: number): string {
  return text.length <= size
    ? text
    : text.slice(0, Math.max(1, size - CUT.length)).replace(/[\ud800-\udbff]$/, '') + CUT;
}
