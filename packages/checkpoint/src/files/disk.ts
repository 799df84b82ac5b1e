import { randomUUID } from 'node:crypto';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { messageOf, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { lock } from 'proper-lockfile';

/** How long the lock of a killed process stands. */
const STALE_LOCK_MS = 10_000;
const LOCK_POLL_MS = 100;

/** Runs a change to the cache, and reports its failure as `write_failed`. */
export async function writing<T>(path: string, change: () => Promise<T>): Promise<T> {
  try {
    return await change();
  } catch (cause) {
    const full = isObject(cause) && (cause.code === 'ENOSPC' || cause.code === 'EDQUOT');
    throw new TenonError('write_failed', `Cannot write ${path}: ${messageOf(cause)}.`, {
      remedy: `${full ? 'Free some space' : 'Make the cache writable'}, or set HF_HOME to another folder.`,
      cause,
    });
  }
}

/** Writes a small file whole or not at all. */
export function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  return writing(path, async () => {
    await mkdir(dirname(path), { recursive: true });
    const draft = `${path}.${randomUUID()}`;
    await writeFile(draft, content, { flush: true });
    await rename(draft, path);
  });
}

/** Runs `work` while no other Tenon process works on `path`. `onWait` is called from time to time until then. */
export async function exclusively(
  path: string,
  { signal, onWait }: { signal: AbortSignal; onWait: () => Promise<void> },
  work: () => Promise<void>,
): Promise<void> {
  await writing(path, () => mkdir(dirname(path), { recursive: true }));
  // Losing the lock, as after a laptop's sleep, is survivable: all writers put the same bytes at the same offsets.
  const options = { realpath: false, stale: STALE_LOCK_MS, onCompromised() {} };
  const tryLock = () =>
    lock(path, options).catch((error: unknown) => {
      if (!isObject(error) || error.code !== 'ELOCKED') throw error;
    });
  for (;;) {
    signal.throwIfAborted();
    const release = await writing(path, tryLock);
    if (release) return work().finally(() => release().catch(() => {}));
    await onWait();
    await setTimeout(LOCK_POLL_MS);
  }
}
