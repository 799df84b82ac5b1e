import { readdirSync } from 'node:fs';
import { messageOf, TenonError } from '@tenon/core';
import type { Placement } from '../decoders/decoder.ts';
import type { Forward } from '../forward.ts';
import type { PrepareOptions } from '../models/cache-entry.ts';
import { defaultThreads } from '../threads.ts';
import { FORMATS } from '../weights/formats/table.ts';
import { type PreparedSource, readManifest } from '../weights/manifest.ts';
import { WorkerClient } from '../worker/client.ts';
import type { ModelSource } from '../worker/protocol.ts';
import { divergence, type Trial, tryModel } from './model-trial.ts';
import { remembered, type Verdict } from './verdicts.ts';

/** Rounding activations differently gives a tenth of this, and a fault gives many times as much. */
const MOST_DIVERGENCE = 0.1;
/** A GPU serves requests one at a time, so a small lead would be lost under load. */
const LEAST_SPEEDUP = 1.25;

/** What runs the model. `auto` takes a GPU that gives the CPU's results, and gives them faster. */
export type DeviceChoice = 'auto' | 'cpu' | 'gpu';

export interface ChoiceOptions extends PrepareOptions {
  device?: DeviceChoice | undefined;
  /** Makes the trials again, whatever is remembered. */
  afresh?: boolean | undefined;
}

type Open = (placement: Placement) => Promise<Forward>;

const onCpu = (reason: string): Verdict => ({ device: 'cpu', reason });

/** Decides where a model runs, given the verdict on the adapter. Under `gpu` it throws where `auto` would give the CPU. */
export async function chooseDevice(
  source: ModelSource,
  adapter: Verdict,
  open: Open,
  options: ChoiceOptions,
): Promise<Verdict> {
  const { device = 'auto' } = options;
  if (source.kind === 'export') {
    if (device !== 'gpu') return onCpu('An ONNX export runs only on the CPU.');
    throw new TenonError('unsupported_model', 'An ONNX export runs only on the CPU.', {
      remedy: "Use --device cpu, or the model's safetensors or GGUF.",
    });
  }
  if (adapter.device === 'cpu') return adapter;
  const { checksum, config } = await readManifest(source.manifest);
  const subject = [device, checksum, config, options.threads];
  const judge = (afresh = false) =>
    remembered(subject, { ...options, afresh }, () => judgeModel(source, open, device === 'auto'));
  const verdict = await judge(options.afresh);
  // A request for the GPU is never refused from memory.
  return device === 'gpu' && verdict.device === 'cpu' ? judge(true) : verdict;
}

/** What can be said with no model: the CPU and why, or the GPU if the model passes its own trial. */
export async function judgeAdapter(options: ChoiceOptions): Promise<Verdict> {
  const { device = 'auto', threads = defaultThreads() } = options;
  if (device === 'cpu') return onCpu('It was asked for.');
  if (device === 'gpu') {
    await inWorker(options, (worker) => worker.call('findAdapter'));
    return { device, reason: 'It was asked for.' };
  }
  if (!mayHaveGpu()) return onCpu('This machine has no GPU.');
  return remembered(threads, options, async () => {
    try {
      const speedup = await inWorker(options, (worker) => worker.call('tryAdapter', threads));
      const speed = `The GPU adapter multiplies ${speedup.toFixed(2)} times as fast as the CPU`;
      return speedup > 1 ? { device: 'gpu', reason: `${speed}.` } : onCpu(`${speed}, and may be a software one.`);
    } catch (error) {
      return onCpu(messageOf(error));
    }
  });
}

function inWorker<T>({ workerPath }: ChoiceOptions, work: (worker: WorkerClient) => Promise<T>): Promise<T> {
  const worker = new WorkerClient(workerPath);
  return work(worker).finally(() => worker.close());
}

/** On Linux a GPU has a device file, so a machine with none loads no driver. */
function mayHaveGpu(): boolean {
  return process.platform !== 'linux' || readdirSync('/dev').some((name) => /^(dri|dxg|nvidia\d+)$/.test(name));
}

/** Float16 attention is tried first, where the weights are rounded anyway. Only one copy of the model is ever loaded. */
async function judgeModel(source: PreparedSource, open: Open, isAuto: boolean): Promise<Verdict> {
  async function trial(placement: Placement): Promise<Trial> {
    const forward = await open(placement);
    return tryModel(forward, isAuto).finally(() => forward.close());
  }
  const { weights } = await readManifest(source.manifest);
  let exact: Trial | undefined;
  let failure: unknown;
  for (const stateType of new Set([FORMATS[weights].stateType, 'float32'] as const)) {
    try {
      const tried = await trial({ device: 'gpu', stateType });
      exact ??= await trial({ device: 'cpu' });
      const gap = divergence(exact, tried);
      if (!(gap < MOST_DIVERGENCE)) throw disagreement(gap);
      const agrees = `It gives the CPU's results with ${stateType} attention`;
      if (!isAuto) return { device: 'gpu', stateType, reason: `${agrees}.` };
      const speedup = exact.ms / tried.ms;
      const times = `${speedup.toFixed(2)} times as fast`;
      if (speedup >= LEAST_SPEEDUP) return { device: 'gpu', stateType, reason: `${agrees}, ${times}.` };
      return onCpu(`The GPU runs this model only ${times}.`);
    } catch (error) {
      if (!TenonError.isInstance(error) || error.code !== 'engine_failed') throw error;
      failure = error;
    }
  }
  if (isAuto) return onCpu(messageOf(failure));
  throw failure;
}

function disagreement(gap: number): TenonError {
  const message = `The GPU's results for this model differ from the CPU's, by a KL of ${gap.toFixed(2)}.`;
  return new TenonError('engine_failed', message, { remedy: "Update the GPU's driver, or use --device cpu." });
}
