import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { type ChatEvent, type ChatModel, type ChatRequest, type ErrorCode, messageOf, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';

/** The first line of a recording. */
export interface Header {
  format: 1;
  kind: 'tenon-recording';
  model: Pick<ChatModel, 'id' | 'contextLength' | 'unsupported'> & { counts: boolean };
}

/** A request less what does not change its reply. */
export type Asked = Omit<ChatRequest, 'signal' | 'inspect'>;

/** A reply, to its end or to its error. */
export interface RecordedReply {
  request: Asked;
  events: ChatEvent[];
  error?: { code: ErrorCode; message: string };
}

/** A count of tokens, which decides where an agent shortens its conversation. */
export interface RecordedCount {
  key: string;
  tokens: number;
}

export interface Recording {
  header: Header;
  replies: RecordedReply[];
  counts: RecordedCount[];
}

export function askedOf({ signal: _, inspect: __, ...asked }: ChatRequest): Asked {
  return JSON.parse(JSON.stringify(asked));
}

/** Equal for requests that differ only in the order of their fields. */
export function keyOf(asked: Asked): string {
  return createHash('sha256')
    .update(JSON.stringify(Object.entries(asked).sort(([a], [b]) => (a < b ? -1 : 1))))
    .digest('hex');
}

export async function readRecording(path: string): Promise<Recording> {
  const refuse = (fault: string, cause?: unknown) =>
    new TenonError('damaged_file', `${path} cannot be read as a recording: ${fault}.`, { cause });
  const bytes = await readFile(path).catch((cause: unknown) => Promise.reject(refuse(messageOf(cause), cause)));
  const lines = new TextDecoder().decode(bytes).split('\n');
  const [header, ...entries] = lines.flatMap((line, index): unknown[] => {
    try {
      return line.trim() ? [JSON.parse(line)] : [];
    } catch (cause) {
      throw refuse(`line ${index + 1} is not JSON`, cause);
    }
  });
  if (!isObject(header) || header.kind !== 'tenon-recording' || !isObject(header.model))
    throw refuse('record() did not write it');
  if (header.format !== 1) throw refuse(`its format is ${header.format}, and this release reads format 1`);
  const replies = entries.filter((entry) => isObject(entry) && isObject(entry.request) && Array.isArray(entry.events));
  const counts = entries.filter((entry) => isObject(entry) && typeof entry.tokens === 'number');
  if (replies.length + counts.length !== entries.length) throw refuse('a line is neither a reply nor a count');
  return { header, replies, counts } as unknown as Recording;
}

/** Whether a request is to see a recorded event. */
export function isShown({ type }: ChatEvent, request: ChatRequest): boolean {
  return request.inspect === true || (type !== 'prompt' && type !== 'raw');
}
