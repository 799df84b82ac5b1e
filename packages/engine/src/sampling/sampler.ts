import type { Sampling } from '@tenon/core';
import { createRandom } from './random.ts';
import { cutoff, indexOfGreatest } from './select.ts';
import type { TokenFilter } from './token-filter.ts';

/** Tokens this many nats below the best are left out. A million of them have a chance of 1e-7 together. */
const NEGLIGIBLE = 30;

/** Chooses the tokens of one reply: bias and penalties, then the grammar, temperature, top-k, top-p and min-p. */
export class Sampler {
  /** Whether the choice depends on which unlikely tokens the grammar allows, so that it always needs the mask. */
  readonly needsMask: boolean;
  readonly #settings: Sampling;
  readonly #random: () => number;
  readonly #bias: [id: number, bias: number][];
  /** How often each token is in the reply. Those only in the prompt have 0. */
  readonly #counts = new Map<number, number>();
  readonly #penalises: boolean;
  #scratch: { ids: Int32Array; weights: Float32Array; reordered: Float32Array } | undefined;

  constructor(settings: Sampling, promptIds: readonly number[]) {
    const { temperature = 1, topK = 0, topP = 1, minP = 0, repetitionPenalty = 1 } = settings;
    this.#settings = settings;
    this.#random = createRandom(settings.seed);
    this.#bias = Object.entries(settings.logitBias ?? {}).map(([id, bias]) => [Number(id), bias]);
    this.#penalises = repetitionPenalty !== 1 || Boolean(settings.presencePenalty || settings.frequencyPenalty);
    this.needsMask = temperature > 0 && (topK > 0 || topP < 1 || minP > 0);
    if (repetitionPenalty !== 1) for (const id of promptIds) this.#counts.set(id, 0);
  }

  /** The next token, or `undefined` if none is possible. It overwrites `logits`. */
  choose(logits: Float32Array, filter?: TokenFilter): number | undefined {
    this.#adjust(logits);
    if (filter && !this.needsMask) {
      // Keeping an allowed draw, and else drawing among the allowed, gives exactly the masked distribution.
      const id = this.#draw(logits);
      if (id === undefined || filter.allows(id)) return id;
    }
    filter?.apply(logits);
    return this.#draw(logits);
  }

  /** Notes a token of the reply, for the penalties. */
  record(id: number): void {
    if (this.#penalises) this.#counts.set(id, (this.#counts.get(id) ?? 0) + 1);
  }

  #adjust(logits: Float32Array): void {
    const { repetitionPenalty = 1, presencePenalty = 0, frequencyPenalty = 0 } = this.#settings;
    for (const [id, bias] of this.#bias) logits[id] = (logits[id] ?? 0) + bias;
    for (const [id, count] of this.#counts) {
      const logit = logits[id] ?? 0;
      const scaled = logit > 0 ? logit / repetitionPenalty : logit * repetitionPenalty;
      logits[id] = scaled - (count > 0 ? presencePenalty + count * frequencyPenalty : 0);
    }
  }

  #draw(logits: Float32Array): number | undefined {
    const { temperature = 1, topK = 0, topP = 1, minP = 0 } = this.#settings;
    const best = indexOfGreatest(logits);
    const greatest = logits[best];
    if (greatest === undefined) return undefined;
    if (temperature === 0 || greatest === Infinity) return best;

    this.#scratch ??= {
      ids: new Int32Array(logits.length),
      weights: new Float32Array(logits.length),
      reordered: new Float32Array(logits.length),
    };
    const { ids, weights: room, reordered } = this.#scratch;
    let count = 0;
    for (let id = 0; id < logits.length; id++) {
      const exponent = ((logits[id] ?? -Infinity) - greatest) / temperature;
      if (!(exponent > -NEGLIGIBLE)) continue;
      ids[count] = id;
      room[count++] = Math.exp(exponent);
    }
    const weights = room.subarray(0, count);

    // Each limit keeps the weights from some floor up. The best token weighs 1, so min-p is such a floor as it stands.
    let floor = 0;
    if (topK > 0 || topP < 1) reordered.set(weights);
    if (topK > 0) floor = cutoff(reordered.subarray(0, count), 'count', topK);
    if (topP < 1) floor = Math.max(floor, cutoff(reordered.subarray(0, count), 'sum', topP * sumFrom(weights, floor)));
    floor = Math.max(floor, minP);

    let left = this.#random() * sumFrom(weights, floor);
    for (let index = 0; index < count; index++) {
      const weight = weights[index] ?? 0;
      if (weight >= floor) left -= weight;
      if (left < 0) return ids[index];
    }
    return best;
  }
}

function sumFrom(weights: Float32Array, floor: number): number {
  let sum = 0;
  for (let index = 0; index < weights.length; index++) {
    const weight = weights[index] ?? 0;
    if (weight >= floor) sum += weight;
  }
  return sum;
}
