import { type ErrorCode, type ModelFiles, messageOf, TenonError } from '@tenon/core';
import { type ChoiceOptions, chooseDevice, judgeAdapter } from './choosing/choose-device.ts';
import type { Verdict } from './choosing/verdicts.ts';
import type { Placement } from './decoders/decoder.ts';
import type { Forward } from './forward.ts';
import { type PrepareOptions, throwIfAborted } from './models/cache-entry.ts';
import { locateModel } from './models/locate.ts';
import { layoutOf } from './state/layout.ts';
import { defaultThreads } from './threads.ts';
import { verifyPrepared } from './weights/manifest.ts';
import { WorkerClient } from './worker/client.ts';
import type { ModelSource } from './worker/protocol.ts';

/** Loads a model into a worker. A checkpoint is prepared first, unless the cache holds its weights undamaged. */
export async function openForward(files: ModelFiles, options: ChoiceOptions = {}): Promise<Forward> {
  const adapter = await judgeAdapter(options);
  const { source, prepare } = await locateModel(files, options);
  try {
    return await startOnDevice(source, adapter, options);
  } catch (error) {
    if (!prepare || !hasCode(error, 'damaged_file')) throw error;
    await prepare();
    return startOnDevice(source, adapter, options);
  }
}

/**
 * Opens a model, and opens it again after each failure. Under `auto` a GPU that has failed is left for good, since a
 * conversation that has outgrown its memory would fail there at every try.
 */
export function reopener(files: ModelFiles, options: ChoiceOptions): () => Promise<Forward> {
  let { device } = options;
  let last: Forward | undefined;
  return async () => {
    if (last?.device === 'gpu' && device !== 'gpu') {
      options.warn?.({ code: 'gpu_unavailable', message: 'The GPU has failed, so the model now runs on the CPU.' });
      [device, last] = ['cpu', undefined];
    }
    last = await openForward(files, { ...options, device });
    return last;
  };
}

/** The device that a model would run on, and why. Weights that are not prepared yet are not fetched for this. */
export async function describeDevice(files: ModelFiles, options: ChoiceOptions = {}): Promise<Verdict> {
  const adapter = await judgeAdapter({ ...options, afresh: true });
  if (adapter.device === 'cpu') return adapter;
  const { source } = await locateModel(files, options);
  try {
    return await chooseDevice(source, adapter, (placement) => start(source, placement, options), options);
  } catch (error) {
    if (!hasCode(error, 'damaged_file')) throw error;
    return { ...adapter, reason: `${adapter.reason} The model is tried on it at its first start.` };
  }
}

async function startOnDevice(source: ModelSource, adapter: Verdict, options: ChoiceOptions): Promise<Forward> {
  const open = (placement: Placement) => start(source, placement, options);
  try {
    return await open(await chooseDevice(source, adapter, open, options));
  } catch (error) {
    const mayBeGpu = hasCode(error, 'engine_failed') || hasCode(error, 'engine_unavailable');
    if (!mayBeGpu || options.device === 'gpu' || adapter.device === 'cpu') throw error;
    options.warn?.({ code: 'gpu_unavailable', message: `The model runs on the CPU. ${messageOf(error)}` });
    return open({ device: 'cpu' });
  }
}

const hasCode = (error: unknown, code: ErrorCode) => TenonError.isInstance(error) && error.code === code;

async function start(source: ModelSource, placement: Placement, options: PrepareOptions): Promise<Forward> {
  const { workerPath, threads = defaultThreads(), signal } = options;
  throwIfAborted(signal);
  const worker = new WorkerClient(workerPath);
  try {
    // The weights are checked here while the worker loads them. Damage explains whatever else goes wrong.
    const opening = worker.call('open', source, threads, placement);
    opening.catch(ignore);
    if (source.kind === 'prepared') await verifyPrepared(source);
    const { states, ...facts } = await opening;
    throwIfAborted(signal);
    return {
      ...facts,
      device: placement.device,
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
