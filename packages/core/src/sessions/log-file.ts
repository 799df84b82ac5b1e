import type { FileHandle } from 'node:fs/promises';
import { isObject } from '../json.ts';
import type { SessionEntry } from './entries.ts';

const FIRST_WINDOW = 16_384;
const NEWLINE = 0x0a;

/** The end of a file of JSON Lines. */
export interface Tail {
  entries: SessionEntry[];
  /** The size of the file without a last line that a kill left unfinished. */
  wholeBytes: number;
  endsInNewline: boolean;
}

/** Reads backwards until it has met the entry `from`, so the cost does not depend on what comes before that. */
export async function readTail(file: FileHandle, from: number): Promise<Tail> {
  const { size } = await file.stat();
  for (let window = from === 0 ? size : FIRST_WINDOW; ; window *= 4) {
    const start = Math.max(0, size - window);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(size - start), 0, size - start, start);
    const tail = parseLines(buffer.subarray(0, bytesRead), start);
    const [first] = tail.entries;
    if (start === 0 || (first && first.at <= from)) {
      return { ...tail, entries: tail.entries.filter(({ at }) => !(at < from)) };
    }
  }
}

function parseLines(bytes: Buffer, offset: number): Tail {
  const entries: SessionEntry[] = [];
  // A window may begin in the middle of a line.
  let start = offset === 0 ? 0 : bytes.indexOf(NEWLINE) + 1 || bytes.length;
  while (start < bytes.length) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    const line = bytes.toString('utf8', start, end).trim();
    const entry = line && parseEntry(line);
    if (entry) entries.push(entry);
    else if (line) {
      if (bytes[end - 1] !== NEWLINE && isStartOfEntry(line)) break;
      throw new Error(`the line at byte ${offset + start} is not an entry of a session`);
    }
    start = end;
  }
  return { entries, wholeBytes: offset + start, endsInNewline: start === 0 || bytes[start - 1] === NEWLINE };
}

/** After a loss of power, the part of a write that did not reach the disk may read as zeros. */
const isStartOfEntry = (line: string) => '{"format":'.startsWith(line.slice(0, 10).replace(/\0.*/s, ''));

function parseEntry(line: string): SessionEntry | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isObject(value) && 'format' in value ? (value as unknown as SessionEntry) : undefined;
  } catch {
    return undefined;
  }
}
