import { checkOptions, type KnownOptions, TenonError } from '@tenon/core';
import type { DeviceChoice } from './choosing/choose-device.ts';
import type { Forward } from './forward.ts';
import { memorySizes } from './models/choose-format.ts';
import type { KvBudget } from './scheduling/kv-pool.ts';
import { FORMATS, type WeightFormat } from './weights/formats/table.ts';

/** How requests share the model. */
export interface SchedulingOptions {
  /** The most tokens in a prompt and its reply. The default is the model's own limit, or what `kvCacheBytes` holds. */
  contextLength?: number | undefined;
  /** How many requests are generated at once. The default is 8. */
  maxSequences?: number | undefined;
  /** How many more may wait; beyond them a request is refused with `busy`. The default is 256. */
  maxWaiting?: number | undefined;
  /**
   * The KV cache of running requests and of the prefix cache together. By default it may take a quarter of the
   * machine's memory, but keeps more than the last eight conversations only while it is under 384 MiB.
   */
  kvCacheBytes?: number | undefined;
  /** False turns drafting off, which changes only speed. */
  drafts?: boolean | undefined;
}

/** How the embedded engine runs. */
export interface OnnxEngineOptions extends SchedulingOptions {
  /**
   * The default is `int8` where it fits in the available memory, and otherwise `int4`. `float32` is the checkpoint's own
   * precision or better, at four times the memory of `int8`.
   */
  weights?: WeightFormat | undefined;
  /** The default is `auto`: a GPU if it gives the CPU's results and is faster, and otherwise the CPU. */
  device?: DeviceChoice | undefined;
  /** Threads for a forward pass. The default is one for each processor up to 4, then half of them, and at most 16. */
  threads?: number | undefined;
  /** Runs this ONNX export among the model's files, such as `onnx/model_q4.onnx`. */
  onnxFile?: string | undefined;
  /** Bounds the state of system messages and tools that is kept on disk. The default is 2 GiB, and 0 keeps none. */
  prefixCacheBytes?: number | undefined;
  /** The folder for prepared weights and for the prefix cache. */
  cacheDir?: string | undefined;
  /** The worker's file, for an app whose bundler has moved it. */
  workerPath?: string | undefined;
}

/** The options with their defaults, for one model. */
export interface Limits {
  contextLength: number;
  maxSequences: number;
  maxWaiting: number;
  budget: KvBudget;
}

const RETAINED_BYTES = 384 * 2 ** 20;
const LEAST = {
  threads: 1,
  contextLength: 2,
  maxSequences: 1,
  maxWaiting: 0,
  kvCacheBytes: 1,
  prefixCacheBytes: 0,
} as const;

const KNOWN: KnownOptions<OnnxEngineOptions> = {
  contextLength: true,
  maxSequences: true,
  maxWaiting: true,
  kvCacheBytes: true,
  prefixCacheBytes: true,
  threads: true,
  drafts: 'boolean',
  weights: Object.keys(FORMATS),
  device: ['auto', 'cpu', 'gpu'],
  onnxFile: 'string',
  cacheDir: 'string',
  workerPath: 'string',
};

/** Throws `invalid_config` for what is wrong whatever the model, before any is fetched. */
export function checkEngineOptions(options: OnnxEngineOptions): void {
  checkOptions('onnxEngine()', options, KNOWN);
  checkCounts(options);
}

export function checkCounts(options: Pick<OnnxEngineOptions, keyof typeof LEAST>): void {
  for (const [name, least] of Object.entries(LEAST)) {
    const value = options[name as keyof typeof LEAST];
    if (value === undefined || (Number.isSafeInteger(value) && value >= least)) continue;
    throw new TenonError('invalid_config', `${name} must be a whole number of at least ${least}, not ${value}.`);
  }
}

/** Settles the limits so that any one request fits the KV budget. */
export function resolveLimits(forward: Forward, options: SchedulingOptions): Limits {
  const { maxSequences = 8, maxWaiting = 256, kvCacheBytes, contextLength: asked } = options;
  if (asked !== undefined && asked > forward.contextLength) {
    throw new TenonError('invalid_config', `contextLength is ${asked}, but the model's is ${forward.contextLength}.`, {
      remedy: 'Lower it, or leave it out.',
    });
  }
  const needed = forward.cacheBytes(asked ?? LEAST.contextLength);
  const total = kvCacheBytes ?? Math.max(memorySizes().total / 4, needed);
  if (needed > total) {
    throw new TenonError(
      'invalid_config',
      `kvCacheBytes is ${total}, but a context of ${asked ?? LEAST.contextLength} tokens needs ${needed}.`,
      { remedy: asked === undefined ? 'Raise kvCacheBytes.' : 'Raise kvCacheBytes, or lower contextLength.' },
    );
  }
  const budget = { total, retained: kvCacheBytes ?? Math.min(total, RETAINED_BYTES) };
  return { contextLength: asked ?? longestWithin(forward, total), maxSequences, maxWaiting, budget };
}

function longestWithin(forward: Forward, bytes: number): number {
  let [fits, tooLong] = [0, forward.contextLength + 1];
  while (tooLong - fits > 1) {
    const middle = Math.floor((fits + tooLong) / 2);
    if (forward.cacheBytes(middle) <= bytes) fits = middle;
    else tooLong = middle;
  }
  return fits;
}
