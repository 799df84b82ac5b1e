import { LRUCache } from 'lru-cache';
import type { ClientCall } from '../requests/calls.ts';

/** What the model wrote in one item of a response's output. */
export type ItemContent = { type: 'message' | 'reasoning'; text: string } | ({ type: 'call' } & ClientCall);

/**
 * Output items by id. By default the Vercel AI SDK sends an `item_reference` in place of the text of an earlier turn,
 * so recent items are remembered for it: in memory, within a bound, and under ids that cannot be guessed.
 */
export type RecentItems = LRUCache<string, ItemContent>;

const MAX_CHARACTERS = 8_000_000;
const ENTRY_OVERHEAD = 200;

export function createRecentItems(): RecentItems {
  return new LRUCache({ maxSize: MAX_CHARACTERS, sizeCalculation: ({ text }) => ENTRY_OVERHEAD + text.length });
}
