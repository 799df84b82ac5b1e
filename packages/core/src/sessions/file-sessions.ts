import { appendFileSync, fstatSync } from 'node:fs';
import { type FileHandle, mkdir, open, readdir, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { messageOf, TenonError } from '../errors.ts';
import { stateFolder } from '../tools/call-store.ts';
import { readTail } from './log-file.ts';
import { checkSessionName, latestFirst, type SessionStore, type SessionWriter, sessionBusy } from './store.ts';

const EXTENSION = '.jsonl';
/** A live writer touches its lock every second, so one that is this old was left by a kill. */
const STALE_MS = 4000;
/** A new lock is dated up to a second ahead. */
const WAIT_MS = STALE_MS + 1500;

/**
 * Keeps each session as a file of JSON Lines that only its owner can read. The default folder is `tenon/sessions` under
 * `XDG_STATE_HOME`, or under `~/.local/state`.
 */
export function fileSessions(folder = stateFolder('sessions')): SessionStore {
  if (typeof folder !== 'string' || !folder) {
    throw new TenonError('invalid_config', 'fileSessions() takes the path of a folder.');
  }
  const root = resolve(folder);
  function pathOf(name: string): string {
    checkSessionName(name);
    return join(root, fileNameOf(name));
  }
  return {
    async read(name, from) {
      const path = pathOf(name);
      const file = await open(path, 'r').catch(unlessMissing).catch(cannotRead(path));
      try {
        return file ? (await readTail(file, from).catch(cannotRead(path))).entries : [];
      } finally {
        await file?.close();
      }
    },
    async open(name, signal) {
      const path = pathOf(name);
      await mkdir(root, { recursive: true, mode: 0o700 }).catch(cannotWrite(path));
      const release = await lockFile(path, name, signal);
      let file: FileHandle | undefined;
      const close = async () => file?.close().finally(release) ?? release();
      try {
        file = await open(path, 'a+', 0o600).catch(cannotWrite(path));
        return { append: await appenderTo(file, path, name), close };
      } catch (error) {
        await close();
        throw error;
      }
    },
    async list() {
      const files = (await readdir(root).catch(unlessMissing).catch(cannotRead(root))) ?? [];
      const found = await Promise.all(
        files.map(async (file) => {
          const name = nameOf(file);
          if (!name) return [];
          const stats = await stat(join(root, file)).catch(unlessMissing);
          return stats?.isFile() && stats.size > 0 ? [{ name, updated: stats.mtime.toISOString() }] : [];
        }),
      );
      return found.flat().sort(latestFirst);
    },
    async remove(name) {
      const path = pathOf(name);
      if (!(await stat(path).catch(unlessMissing).catch(cannotRead(path)))) return false;
      const release = await lockFile(path, name);
      await rm(path, { force: true }).catch(cannotWrite(path)).finally(release);
      return true;
    },
  };
}

/** Capitals and Windows' device names are escaped too, so that each name has a file of its own on any file system. */
function fileNameOf(name: string): string {
  const escaped = (text: string) => Buffer.from(text).toString('hex').replace(/../g, '%$&');
  return name.replace(/[^a-z0-9_-]|^(?:con|prn|aux|nul|com\d|lpt\d)$/gu, escaped) + EXTENSION;
}

function nameOf(file: string): string | undefined {
  try {
    const name = decodeURIComponent(file.slice(0, -EXTENSION.length));
    return fileNameOf(name) === file ? name : undefined;
  } catch {
    return undefined;
  }
}

async function lockFile(path: string, name: string, signal?: AbortSignal): Promise<() => Promise<void>> {
  // A writer that loses its lock, as when its process was stopped for a while, is caught at its next append.
  const options = { realpath: false, stale: STALE_MS, update: 1000, onCompromised() {} };
  for (const deadline = performance.now() + WAIT_MS; ; await setTimeout(100, undefined, { signal })) {
    try {
      const release = await lock(path, options);
      return () => release().catch(() => {});
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') cannotWrite(path)(error);
      if (performance.now() > deadline) throw sessionBusy(name);
    }
  }
}

async function appenderTo(file: FileHandle, path: string, name: string): Promise<SessionWriter['append']> {
  const tail = await readTail(file, Number.POSITIVE_INFINITY).catch(cannotRead(path));
  let size = tail.wholeBytes;
  let lead = tail.endsInNewline ? '' : '\n';
  if (size < (await file.stat()).size) await file.truncate(size).catch(cannotWrite(path));
  return async (entry) => {
    const line = Buffer.from(`${lead}${JSON.stringify(entry)}\n`);
    // Synchronous, so that nothing of this process comes between the check and the write.
    const now = fstatSync(file.fd);
    if (now.size !== size || now.nlink === 0) throw sessionBusy(name);
    try {
      appendFileSync(file.fd, line);
      await file.datasync();
    } catch (error) {
      cannotWrite(path)(error);
    }
    size += line.length;
    lead = '';
  };
}

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

const cannotRead = (path: string) => (cause: unknown) => {
  throw new TenonError('damaged_file', `Cannot read ${path}: ${messageOf(cause)}.`, { cause });
};

const cannotWrite = (path: string) => (cause: unknown) => {
  throw new TenonError('write_failed', `Cannot write the session in ${path}: ${messageOf(cause)}.`, { cause });
};
