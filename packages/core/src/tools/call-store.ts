import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { messageOf, TenonError } from '../errors.ts';
import { isObject } from '../json.ts';

/** What is known of a call that was started or denied. */
export type CallRecord = { status: 'started' } | { status: 'ok' | 'error' | 'unknown' | 'denied'; content: string };

/** Remembers decisions and started calls across processes. A key names one call of a run, or a decision on one. */
export interface CallStore {
  read(runId: string, key: string): Promise<CallRecord | undefined>;
  /**
   * Records `started` and returns true, unless there is a record already. It must be atomic, and durable on return.
   * `record` is what `finish` is about to be given, which a store may keep at once in place of `started`.
   */
  start(runId: string, key: string, record?: CallRecord): Promise<boolean>;
  finish(runId: string, key: string, record: CallRecord): Promise<void>;
}

type Records = Record<string, CallRecord>;

/** Format 1 has the same shape, and no decisions. A reader that knew only of that would run an edited call unedited. */
const FORMAT = 2;

/**
 * Keeps one file for each run, which is locked while it changes and replaced atomically. The default folder is
 * `tenon/runs` under `XDG_STATE_HOME`, or under `~/.local/state`.
 */
export function fileStore(folder = stateFolder('runs')): CallStore {
  if (typeof folder !== 'string' || !folder)
    throw new TenonError('invalid_config', 'fileStore() takes the path of a folder.');
  const pathOf = (runId: string) => join(folder, `${encodeURIComponent(runId)}.json`);

  async function change(runId: string, edit: (calls: Records) => boolean): Promise<boolean> {
    const path = pathOf(runId);
    let release: (() => Promise<void>) | undefined;
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      release = await lock(path, { realpath: false, retries: { retries: 200, minTimeout: 5, maxTimeout: 100 } });
      const calls = await readRecords(path);
      if (!edit(calls)) return false;
      await writeFile(`${path}.new`, JSON.stringify({ format: FORMAT, calls }), { mode: 0o600, flush: true });
      await rename(`${path}.new`, path);
      return true;
    } catch (cause) {
      if (TenonError.isInstance(cause)) throw cause;
      throw new TenonError('write_failed', `Cannot record a call in ${path}: ${messageOf(cause)}.`, { cause });
    } finally {
      await release?.();
    }
  }

  const put = (calls: Records, key: string, record: CallRecord) => Reflect.set(calls, key, record);
  return {
    read: async (runId, key) => (await readRecords(pathOf(runId)))[key],
    start: (runId, key, record = { status: 'started' }) =>
      change(runId, (calls) => !calls[key] && put(calls, key, record)),
    finish: async (runId, key, record) => void (await change(runId, (calls) => put(calls, key, record))),
  };
}

/** Where Tenon keeps what cannot be made again. */
export function stateFolder(kind: string): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'tenon', kind);
}

async function readRecords(path: string): Promise<Records> {
  const calls: Records = Object.create(null);
  try {
    const stored: unknown = JSON.parse(await readFile(path, 'utf8'));
    if (!isObject(stored) || (stored.format !== 1 && stored.format !== FORMAT) || !isObject(stored.calls))
      throw new Error('unknown format');
    return Object.assign(calls, stored.calls);
  } catch (cause) {
    if (isObject(cause) && cause.code === 'ENOENT') return calls;
    throw new TenonError('damaged_file', `Cannot read the record of calls in ${path}: ${messageOf(cause)}.`, {
      remedy: 'Delete it only if the calls of this run may safely run again.',
      cause,
    });
  }
}
