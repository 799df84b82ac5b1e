import { type ModelFiles, TenonError } from '@tenon/core';
import type { Forward } from './forward.ts';
import { type PrepareOptions, throwIfAborted } from './models/cache-entry.ts';
import { locateModel } from './models/locate.ts';
import { layoutOf } from './state/layout.ts';
import { defaultThreads } from './threads.ts';
import { verifyPrepared } from './weights/manifest.ts';
import { WorkerClient } from './worker/client.ts';
import type { ModelSource } from './worker/protocol.ts';

/** Loads a model into a worker. A checkpoint is prepared first, unless the cache holds its weights undamaged. */
export async function openForward(files: ModelFiles, options: PrepareOptions = {}): Promise<Forward> {
  const { source, prepare } = await locateModel(files, options);
  try {
    return await start(source, options);
  } catch (error) {
    if (!prepare || !TenonError.isInstance(error) || error.code !== 'damaged_file') throw error;
    await prepare();
    return start(source, options);
  }
}

async function start(source: ModelSource, options: PrepareOptions): Promise<Forward> {
  const { workerPath, threads = defaultThreads(), signal } = options;
  throwIfAborted(signal);
  const worker = new WorkerClient(workerPath);
  try {
    // The weights are checked here while the worker loads them. Damage explains whatever else goes wrong.
    const opening = worker.call('open', source, threads);
    opening.catch(ignore);
    if (source.kind === 'prepared') await verifyPrepared(source);
    const { states, ...facts } = await opening;
    throwIfAborted(signal);
    return {
      ...facts,
      ...layoutOf(states),
      pass: (entries) => worker.call('pass', entries),
      save: (sequence) => worker.call('save', sequence),
      restore: (...parameters) => worker.call('restore', ...parameters),
      // Nobody waits for these. What makes one fail makes the next pass of that sequence fail too.
      fork: (...parameters) => void worker.call('fork', ...parameters).catch(ignore),
      snapshot: (...parameters) => void worker.call('snapshot', ...parameters).catch(ignore),
      release: (id) => void worker.call('release', id).catch(ignore),
      close: () => worker.close(),
    };
  } catch (error) {
    await worker.close();
    throw error;
  }
}

function ignore(): void {}
