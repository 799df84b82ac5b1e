import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { logprobOf } from '../src/sampling/logprobs.ts';
import { Sampler } from '../src/sampling/sampler.ts';
import { cutoff } from '../src/sampling/select.ts';
import { TokenFilter } from '../src/sampling/token-filter.ts';

const CHANCES = [0.1, 0.4, 0.05, 0.3, 0.15];
const logits = () => Float32Array.from(CHANCES, Math.log);
const DRAWS = 10_000;

function filterOf(allowed, { stopIds = [], mayStop = false } = {}) {
  const matcher = {
    masks: 0,
    allows: (id) => allowed.includes(id),
    mayStop: () => mayStop,
    mask() {
      this.masks++;
      return Uint32Array.of(allowed.reduce((word, id) => word | (1 << id), 0));
    },
  };
  return Object.assign(new TokenFilter(matcher, new Set(stopIds)), { matcher });
}

describe('the share of each token', () => {
  test.each([
    ['follows the model', {}, undefined, CHANCES],
    ['is sharpened by a low temperature', { temperature: 0.5 }, undefined, CHANCES.map((chance) => chance ** 2)],
    ['is cut by top-k', { topK: 2 }, undefined, [0, 4, 0, 3, 0]],
    ['is whole at a top-k of -1', { topK: -1 }, undefined, CHANCES],
    ['is whole at a top-k beyond the vocabulary', { topK: 99 }, undefined, CHANCES],
    ['is cut by top-p, after the token that crosses it', { topP: 0.75 }, undefined, [0, 40, 0, 30, 15]],
    ['is cut by top-p of what top-k left', { topK: 3, topP: 0.8 }, undefined, [0, 4, 0, 3, 0]],
    ['is all for the best at a top-p of 0', { topP: 0 }, undefined, [0, 1, 0, 0, 0]],
    ['is cut by min-p', { minP: 0.3 }, undefined, [0, 40, 0, 30, 15]],
    ['is scaled by a bias', { logitBias: { 2: Math.log(8), 1: -100 } }, undefined, [10, 0, 40, 30, 15]],
    ['keeps its proportions under a grammar', {}, [0, 2, 3], [10, 0, 5, 30, 0]],
    ['is cut by top-k among the tokens that a grammar allows', { topK: 2 }, [0, 2, 3], [1, 0, 0, 3, 0]],
  ])('%s', (_, settings, allowed, weights) => {
    const sampler = new Sampler({ ...settings, seed: 1 }, []);
    const filter = allowed && filterOf(allowed);
    const counts = CHANCES.map(() => 0);
    for (let draw = 0; draw < DRAWS; draw++) counts[sampler.choose(logits(), filter)]++;
    const total = weights.reduce((sum, weight) => sum + weight);
    for (const [id, weight] of weights.entries()) {
      expect(Math.abs(counts[id] / DRAWS - weight / total)).toBeLessThanOrEqual(weight === 0 ? 0 : 0.02);
    }
  });
});

test('the first draws of neighbouring seeds follow the model too', () => {
  const draws = Array.from({ length: 2000 }, (_, seed) => new Sampler({ seed }, []).choose(logits()));
  expect(draws.filter((id) => id === 1).length / draws.length).toBeCloseTo(0.4, 1);
});

test('a tiny temperature is as good as greedy', () => {
  expect(new Sampler({ temperature: 1e-300 }, []).choose(logits())).toBe(1);
});

test('a mask is computed only when the best token is not allowed', () => {
  const greedy = new Sampler({ temperature: 0 }, []);
  const [easy, hard] = [filterOf([1, 2]), filterOf([0, 2])];
  expect([greedy.choose(logits(), easy), easy.matcher.masks]).toEqual([1, 0]);
  expect([greedy.choose(logits(), hard), hard.matcher.masks]).toEqual([0, 1]);
});

test('a stop token is allowed exactly where the grammar may stop, whatever the mask says of it', () => {
  const greedy = new Sampler({ temperature: 0 }, []);
  expect(greedy.choose(logits(), filterOf([1, 2], { stopIds: [1] }))).toBe(2);
  expect(greedy.choose(logits(), filterOf([2], { stopIds: [3], mayStop: true }))).toBe(3);
});

test('the repetition penalty counts the prompt, and the other two count only the reply', () => {
  const after = (settings, reply, row) => {
    const sampler = new Sampler({ temperature: 0, ...settings }, [0]);
    for (const id of reply) sampler.record(id);
    const adjusted = Float32Array.from(row);
    sampler.choose(adjusted);
    return [...adjusted];
  };
  expect(after({ repetitionPenalty: 2 }, [1, 1], [4, -4, 1])).toEqual([2, -8, 1]);
  expect(after({ presencePenalty: 1 }, [1, 1], [4, 4, 4])).toEqual([4, 3, 4]);
  expect(after({ frequencyPenalty: 1 }, [1, 1, 2], [4, 4, 4])).toEqual([4, 2, 3]);
});

test('cutoff finds what sorting would', () => {
  const values = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 40 });
  const property = fc.property(values, fc.constantFrom('count', 'sum'), fc.nat(120), (list, measure, target) => {
    const sorted = list.toSorted((a, b) => b - a);
    let reached = 0;
    const expected = sorted.find((value) => {
      reached += measure === 'sum' ? value : 1;
      return reached >= target;
    });
    expect(cutoff(Float32Array.from(list), measure, target)).toBe(expected ?? sorted.at(-1));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('log probabilities are normalised, with the likeliest alternatives in order', () => {
  const shifted = logits().map((logit) => logit + 7);
  const { logprob, top } = logprobOf(shifted, 2, 3);
  expect(Math.exp(logprob)).toBeCloseTo(0.05, 5);
  expect(top.map(({ id }) => id)).toEqual([1, 3, 4]);
  expect(logprobOf(shifted, 2, 0).top).toEqual([]);
});
