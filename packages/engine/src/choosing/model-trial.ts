import type { Forward } from '../forward.ts';
import { createRandom } from '../sampling/random.ts';

/** The prompt says the same thing three times, which a model can only follow if its attention works. */
const PERIOD = 24;
const PROMPT = 3 * PERIOD;
const STEPS = 4;
const ROWS = 12;
/** About what a step of an agent reads, for each token that it writes. */
const READ_FOR_EACH_WRITTEN = 8;

/** What a model made of a fixed input. */
export interface Trial {
  rows: Float32Array[];
  /** The time for one written token and its share of a prompt. It is infinite if it was not taken. */
  ms: number;
}

/** A timed trial runs twice, since the first run compiles shaders and touches the weights. */
export async function tryModel(forward: Forward, timed: boolean): Promise<Trial> {
  const { vocabularySize: width, contextLength } = forward;
  const random = createRandom(1);
  const phrase = Array.from({ length: PERIOD }, () => Math.floor((width * (1 + 7 * random())) / 64));
  const length = Math.min(PROMPT, contextLength - STEPS);
  const read = async (position: number, count: number, wanted: number) => {
    const tokens = Array.from({ length: count }, (_, index) => phrase[(position + index) % PERIOD] as number);
    const start = performance.now();
    const [logits = new Float32Array(0)] = await forward.pass([{ sequence: 0, position, tokens, rows: wanted }]);
    const rows = Array.from({ length: wanted }, (_, row) => logits.subarray(row * width, (row + 1) * width));
    return { rows, ms: (performance.now() - start) / count };
  };
  async function run(): Promise<Trial> {
    const prompt = await read(0, length, Math.min(ROWS, length));
    const steps = [];
    for (let step = 0; step < STEPS; step++) steps.push(await read(length + step, 1, 1));
    const ms = READ_FOR_EACH_WRITTEN * prompt.ms + Math.min(...steps.map(({ ms }) => ms));
    return { rows: [prompt, ...steps].flatMap(({ rows }) => rows), ms };
  }
  const { rows } = await run();
  return { rows, ms: timed ? (await run()).ms : Infinity };
}

/** The mean Kullback-Leibler divergence of one trial's predictions from another's. Not a number if a logit is not. */
export function divergence(exact: Trial, tried: Trial): number {
  let sum = 0;
  for (const [index, row] of exact.rows.entries()) {
    const other = tried.rows[index] as Float32Array;
    const [total, otherTotal] = [logSumExp(row), logSumExp(other)];
    for (const [id, logit] of row.entries()) {
      sum += Math.exp(logit - total) * (logit - total - (other[id] as number) + otherTotal);
    }
  }
  return sum / exact.rows.length;
}

function logSumExp(row: Float32Array): number {
  const top = row.reduce((most, logit) => Math.max(most, logit));
  return top + Math.log(row.reduce((sum, logit) => sum + Math.exp(logit - top), 0));
}
