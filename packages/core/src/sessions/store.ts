import { TenonError } from '../errors.ts';
import type { SessionEntry } from './entries.ts';

/** The one writer of a session. */
export interface SessionWriter {
  /** Adds an entry, whole or not at all, and durably on return. Rejects with `busy` if another writer has taken over. */
  append(entry: SessionEntry): Promise<void>;
  close(): Promise<void>;
}

/** A session in a list. */
export interface SessionInfo {
  name: string;
  /** When it was last written, in ISO 8601. */
  updated: string;
}

/** Keeps each session as a list of JSON entries that only grows. */
export interface SessionStore {
  /** The entries whose `at` is `from` or more, in order. A session that does not exist has none. */
  read(name: string, from: number): Promise<SessionEntry[]>;
  /** Takes a session for one run. Rejects with `busy` while another writer has it. */
  open(name: string, signal: AbortSignal): Promise<SessionWriter>;
  /** The latest first. */
  list(): Promise<SessionInfo[]>;
  /** Gives false if there is no such session. Rejects with `busy` while a writer has it. */
  remove(name: string): Promise<boolean>;
}

/** With every byte escaped, a name this long still fits in a file's name. */
const MAX_NAME_BYTES = 80;

export function checkSessionName(name: string): void {
  const isText = typeof name === 'string' && name.trim() !== '' && !/[\p{Cc}\p{Cs}]/u.test(name);
  if (isText && Buffer.byteLength(name) <= MAX_NAME_BYTES) return;
  const message = `A session's name must be a line of text of 1 to ${MAX_NAME_BYTES} bytes.`;
  throw new TenonError('invalid_request', message, { param: 'name' });
}

export const sessionBusy = (name: string) =>
  new TenonError('busy', `The session ${JSON.stringify(name)} is in use by another run.`, {
    remedy: 'Wait for that run to end, or use another session.',
  });

export const latestFirst = (one: SessionInfo, other: SessionInfo) => other.updated.localeCompare(one.updated);
