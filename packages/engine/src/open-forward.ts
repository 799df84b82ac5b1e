import { existsSync } from 'node:fs';
import { type ModelFiles, TenonError } from '@tenon/core';
import { capacityFor } from './decoders/capacity.ts';
import type { Forward } from './forward.ts';
import { cacheEntry, type PrepareOptions, throwIfAborted } from './models/cache-entry.ts';
import { WorkerClient } from './worker/client.ts';
import type { ModelSource } from './worker/protocol.ts';

export interface ForwardOptions extends PrepareOptions {
  threads?: number | undefined;
}

/** Loads a model into a worker. A checkpoint is prepared first, unless the cache holds its weights undamaged. */
export async function openForward(files: ModelFiles, options: ForwardOptions = {}): Promise<Forward> {
  const { source, ensure } = await cacheEntry(files, options);
  if (existsSync(source.manifest)) {
    try {
      return await start(source, options);
    } catch (error) {
      if (!TenonError.isInstance(error) || error.code !== 'damaged_file') throw error;
    }
  }
  await ensure();
  return start(source, options);
}

async function start(source: ModelSource, { workerPath, threads, signal }: ForwardOptions): Promise<Forward> {
  throwIfAborted(signal);
  const worker = new WorkerClient(workerPath);
  try {
    const { tokenBytes, ...facts } = await worker.call('open', source, threads);
    throwIfAborted(signal);
    // Nobody waits for these. What makes one fail makes the next pass of that sequence fail too.
    const ignore = () => {};
    return {
      ...facts,
      cacheBytes: (length) => capacityFor(length) * tokenBytes,
      pass: (entries) => worker.call('pass', entries),
      fork: (from, to, length) => void worker.call('fork', from, to, length).catch(ignore),
      release: (sequence) => void worker.call('release', sequence).catch(ignore),
      close: () => worker.close(),
    };
  } catch (error) {
    await worker.close();
    throw error;
  }
}
