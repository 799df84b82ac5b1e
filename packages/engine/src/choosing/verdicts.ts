import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { hostname, release } from 'node:os';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Placement } from '../decoders/decoder.ts';
import { cacheRoot, type PreparedCacheOptions } from '../models/cache.ts';

const VERSION = 1;
const DAY_MS = 24 * 3600 * 1000;
/** Drivers change, and a trial may have run on a busy machine. */
const KEPT_MS = 30 * DAY_MS;

/** Where a model runs, and why. */
export interface Verdict extends Placement {
  reason: string;
}

const UNFINISHED: Verdict = { device: 'cpu', reason: 'A trial of the GPU is under way, or the last one did not end.' };

/**
 * Makes a trial once for a subject on this machine. A driver can end the process, so a verdict against the GPU is
 * stored before the trial, for a day.
 */
export async function remembered(
  subject: unknown,
  options: PreparedCacheOptions & { afresh?: boolean | undefined },
  trial: () => Promise<Verdict>,
): Promise<Verdict> {
  const folder = join(cacheRoot(options), 'devices');
  const key = JSON.stringify([VERSION, hostname(), release(), process.env.VK_ICD_FILENAMES, subject]);
  const path = join(folder, `${createHash('sha256').update(key).digest('hex').slice(0, 16)}.json`);
  const stored = await readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (!options.afresh && stored?.until > Date.now() && ['cpu', 'gpu'].includes(stored.verdict?.device)) {
    return stored.verdict;
  }
  const store = (verdict: Verdict, forMs: number) =>
    mkdir(folder, { recursive: true, mode: 0o700 })
      .then(() => writeFileAtomic(path, JSON.stringify({ until: Date.now() + forMs, verdict }), { mode: 0o600 }))
      .catch(() => {});
  await store(UNFINISHED, DAY_MS);
  try {
    const verdict = await trial();
    await store(verdict, KEPT_MS);
    return verdict;
  } catch (error) {
    await store(UNFINISHED, 0);
    throw error;
  }
}
