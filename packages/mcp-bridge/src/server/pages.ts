import { isObject } from '@tenon/core/internal';
import { MAX_MESSAGE_BYTES } from '../transport/pace.ts';
import type { Channel } from './channel.ts';

const MAX_PAGES = 1000;
const METHOD_NOT_FOUND = -32601;

/** Each list's request, under the key that holds its entries in a page. */
const LISTS = {
  tools: 'tools/list',
  resources: 'resources/list',
  resourceTemplates: 'resources/templates/list',
  prompts: 'prompts/list',
} as const;

export type ListName = keyof typeof LISTS;

/** The entries of a list, page after page. One with no end, or of more than 10 MiB, is cut off and reported. */
export async function* entriesOf(
  list: ListName,
  channel: Channel,
  signal: AbortSignal,
  report: (problem: string) => void,
): AsyncGenerator<unknown> {
  const cursors = new Set<string>();
  let count = 0;
  let size = 0;
  for (let params = {}; ; ) {
    // The SDK never takes its listener off a signal, so each page gets its own.
    const page = await channel(LISTS[list], params, { signal: AbortSignal.any([signal]) }).catch((error: unknown) => {
      // One capability covers resources and templates, and many servers answer for only one of the two.
      if (list === 'tools' || !isObject(error) || error.code !== METHOD_NOT_FOUND) throw error;
      return { [list]: [] };
    });
    const entries = isObject(page) ? page[list] : undefined;
    if (!isObject(page) || !Array.isArray(entries)) throw new Error(`its answer to ${LISTS[list]} holds no list`);
    for (const entry of entries) {
      count++;
      size += sizeOf(entry);
      yield entry;
    }
    const cursor = page.nextCursor;
    if (typeof cursor !== 'string') return;
    if (cursors.has(cursor) || cursors.add(cursor).size >= MAX_PAGES || size > MAX_MESSAGE_BYTES) {
      return report(`has a list of ${list} that does not end, so only the first ${count} are used`);
    }
    params = { cursor };
  }
}

function sizeOf(entry: unknown): number {
  try {
    return JSON.stringify(entry).length;
  } catch {
    // It nests too deeply to be measured, and may be of any size.
    return MAX_MESSAGE_BYTES / 10;
  }
}
