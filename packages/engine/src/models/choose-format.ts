import { freemem, totalmem } from 'node:os';
import { TenonError, type Warning } from '@tenon/core';
import { describeArchitecture } from '../architectures/describe.ts';
import { stateBytes } from '../graph/decoder-graph.ts';
import type { Checkpoint } from '../sources/checkpoint.ts';
import { FORMATS, type WeightFormat } from '../weights/formats/table.ts';
import { loadedBytes, planOf } from '../weights/plan.ts';

/** The formats that are taken unasked, the better first. */
const AUTOMATIC: WeightFormat[] = ['int8', 'int4'];
/** Node, the runtime, a tokenizer and a pass's activations. */
const OVERHEAD_BYTES = 400e6;
/** A model needs room for at least this much context to be of use. */
const LEAST_CONTEXT = 4096;

/** In bytes, within any container's limit. */
export interface MemorySizes {
  total: number;
  /** What other programs leave. */
  available: number;
}

export function memorySizes(): MemorySizes {
  const total = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  // Only Linux and Windows count as free the file cache that they would give up.
  const free = process.platform === 'darwin' ? 0.75 * total : freemem() + process.memoryUsage.rss();
  return { total, available: Math.min(total, free) };
}

/**
 * The format that was asked for, if the machine could ever hold it, or else the best that fits now. It needs only the
 * configuration, so a model is refused before its download.
 */
export function chooseFormat(
  id: string,
  { config, types }: Pick<Checkpoint, 'config' | 'types'>,
  asked: WeightFormat | undefined,
  memory = memorySizes(),
): { weights: WeightFormat; warning?: Warning } {
  const model = describeArchitecture(config);
  const room = asked ? memory.total : memory.available;
  const tried: string[] = [];
  for (const weights of asked ? [asked] : AUTOMATIC) {
    const state = stateBytes(model, FORMATS[weights].stateType, Math.min(LEAST_CONTEXT, model.contextLength));
    const needed = loadedBytes(planOf(model, weights, (name) => types?.get(name))) + state + OVERHEAD_BYTES;
    if (needed <= room) {
      const message = `${id} runs with ${weights} weights: it needs ${tried}, and ${gigabytes(room)} is available.`;
      return tried.length > 0 ? { weights, warning: { code: 'weights_lowered', message } } : { weights };
    }
    tried.push(`${gigabytes(needed)} as ${weights}`);
  }
  const have = asked ? `this machine has ${gigabytes(room)}` : `${gigabytes(room)} is available`;
  throw new TenonError('limit_exceeded', `${id} does not fit in memory: it needs ${tried.join(' or ')}, and ${have}.`, {
    remedy: asked
      ? 'Choose smaller weights, a smaller model or a remote engine.'
      : 'Close other programs, choose a smaller model or a remote engine, or name the weights to try regardless.',
  });
}

function gigabytes(bytes: number): string {
  return `${(bytes / 1e9).toFixed(1)} GB`;
}
