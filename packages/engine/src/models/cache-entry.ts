import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type ModelFiles, type Progress, TenonError, type Warning } from '@tenon/core';
import lockfile from 'proper-lockfile';
import { findCheckpoint } from '../sources/checkpoint.ts';
import { defaultThreads } from '../threads.ts';
import type { WeightFormat } from '../weights/formats/table.ts';
import { MANIFEST_FILE, type PreparedSource, verifyPrepared, WEIGHTS_FILE } from '../weights/manifest.ts';
import { type Preparation, prepareWeights } from '../weights/preparing/prepare.ts';
import { writing } from '../weights/preparing/writing.ts';
import { cacheFolder, type PreparedCacheOptions } from './cache.ts';
import { chooseFormat } from './choose-format.ts';
import { withCrew } from './crew.ts';

/** A lock that its holder has not touched for this long belongs to a process that was killed. */
const STALE_LOCK_MS = 10_000;
const LOCK_POLL_MS = 200;

/** How a model's weights are prepared. */
export interface PrepareOptions extends PreparedCacheOptions {
  /** The default is `int8` where it fits in the available memory, and otherwise `int4`. */
  weights?: WeightFormat | undefined;
  /** The default is one for each processor up to 4, then half of them, and at most 16. */
  threads?: number | undefined;
  /** Runs this ONNX export among the model's files, such as `onnx/model_q4.onnx`. */
  onnxFile?: string | undefined;
  /** The worker's file, for an app that is bundled. */
  workerPath?: string | undefined;
  progress?: ((progress: Progress) => void) | undefined;
  /** Told when `int4` is taken because `int8` does not fit. */
  warn?: ((warning: Warning) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export function preparedIn(folder: string): PreparedSource {
  return { kind: 'prepared', manifest: join(folder, MANIFEST_FILE), weights: join(folder, WEIGHTS_FILE) };
}

/** The cache folder of a checkpoint's weights, which may be missing or damaged, and the way to mend it. */
export async function cacheEntry(
  files: ModelFiles,
  options: PrepareOptions,
): Promise<{ source: PreparedSource; prepare(): Promise<void> }> {
  const checkpoint = await findCheckpoint(files);
  const { weights, warning } = chooseFormat(files.id, checkpoint, options.weights);
  if (warning) options.warn?.(warning);
  const folder = cacheFolder(checkpoint, weights, options);
  const source = preparedIn(folder);

  const prepare = async () => {
    await writing(folder, mkdir(dirname(folder), { recursive: true }));
    const unlock = await lock(folder, options.signal);
    try {
      // Another process may have done the work while this one waited.
      if (await isSound(source)) return;
      const tensors = await checkpoint.fetch();
      await prepareAtomically({ model: files.id, config: checkpoint.config, tensors, weights, folder }, options);
    } finally {
      await unlock().catch(() => {});
    }
  };
  return { source, prepare };
}

async function isSound(source: PreparedSource): Promise<boolean> {
  try {
    await verifyPrepared(source);
    return true;
  } catch {
    return false;
  }
}

async function lock(folder: string, signal: AbortSignal | undefined): Promise<() => Promise<void>> {
  // Losing the lock, as when the machine sleeps, costs at worst double work: the checksum guards the result.
  const settings = { realpath: false, stale: STALE_LOCK_MS, onCompromised() {} };
  for (;;) {
    throwIfAborted(signal);
    const attempt = lockfile.lock(folder, settings).catch((error) => {
      if (error.code !== 'ELOCKED') throw error;
    });
    const unlock = await writing(folder, attempt);
    if (unlock) return unlock;
    await setTimeout(LOCK_POLL_MS);
  }
}

/** The work is done beside the folder and then renamed, so that the folder is whole whenever it exists. */
async function prepareAtomically(job: Preparation, options: PrepareOptions): Promise<void> {
  const { workerPath, threads = defaultThreads(), progress, signal } = options;
  throwIfAborted(signal);
  const draft = `${job.folder}.partial`;
  await writing(draft, mkdir(draft, { recursive: true }));
  const report = (done: number, total: number) => {
    throwIfAborted(signal);
    progress?.({ task: 'prepare', subject: `${job.model} as ${job.weights}`, done, total });
  };
  try {
    await withCrew(threads, workerPath, (hands) => prepareWeights({ ...job, folder: draft }, hands, report));
    await writing(job.folder, rm(job.folder, { recursive: true, force: true }));
    await writing(job.folder, rename(draft, job.folder));
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new TenonError('aborted', 'Loading the model was cancelled.', { cause: signal.reason });
}
