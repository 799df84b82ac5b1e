import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { DeviceChoice, WeightFormat } from '@tenon/engine';
import type { Forward } from '../../packages/engine/src/forward.ts';
import { withForward } from '../../support/forward.ts';
import { someTokens } from '../../support/logits.ts';
import { peakBytesOf } from '../../support/server.ts';

const PROMPT = 256;
/** Single tokens are timed as they are really decoded, so many in a row. */
const IN_A_ROW = 16;
/** One token, and drafts. Tenon computes logits for every token of these, and llama-bench for the last only. */
const SHORT = [1, 4, 8, 16];

interface Comparison {
  model: string;
  weights: WeightFormat;
  threads: number;
  device: DeviceChoice;
  peer: { llamaBench: string; gguf: string } | undefined;
  contexts: number[];
  rounds: number;
}

interface PeerResult {
  n_prompt: number;
  n_gen: number;
  samples_ns: number[];
  build_commit: string;
  build_number: number;
  cpu_info: string;
  backends: string;
}

const median = (values: number[]) => values.toSorted((one, other) => one - other)[values.length >> 1] ?? Number.NaN;

/** Prints the time of a pass at each context and size. The two sides take turns, a context at a time. */
export async function comparePasses(comparison: Comparison): Promise<void> {
  const { model, weights, threads, device, contexts, rounds } = comparison;
  let peerPeak = 0;
  let peerBuild: PeerResult | undefined;
  console.log('\n| Context | Tokens | Tenon, ms | llama.cpp, ms | Ratio |\n| --- | --- | --- | --- | --- |');
  await withForward(model, { weights, threads, device }, async (forward) => {
    for (const context of [0, ...contexts]) {
      const sizes = context === 0 ? [PROMPT] : [...SHORT, PROMPT];
      const { results: theirs, peak } = await timePeer(comparison, context, sizes);
      peerPeak = Math.max(peerPeak, peak);
      peerBuild ??= theirs[0];
      await forward.pass([{ sequence: 0, position: 0, tokens: someTokens(context, forward.vocabularySize), rows: 0 }]);
      for (const size of sizes) {
        const ours = await timePass(forward, context, size, rounds);
        const times = theirs
          .filter(({ n_prompt }) => (n_prompt || 1) === size)
          .map(({ samples_ns, n_gen }) => median(samples_ns) / 1e6 / (n_gen || 1));
        const best = Math.min(...times);
        const peerCells = times.length > 0 ? `${best.toFixed(1)} | ${(best / ours).toFixed(2)}` : ' | ';
        console.log(`| ${context} | ${size} | ${ours.toFixed(1)} | ${peerCells} |`);
      }
    }
  });
  if (!peerBuild) return;
  const peaks = [process.resourceUsage().maxRSS * 1024, peerPeak].map((bytes) => Math.round(bytes / 2 ** 20));
  console.log(`\nPeak memory: ${peaks[0]} MiB for this process, and ${peaks[1]} MiB for llama-bench`);
  const { build_number: number, build_commit: commit, backends, cpu_info: cpu } = peerBuild;
  console.log(
    `\nllama.cpp ${number} (${commit}), ${backends} backend on ${cpu}, with flash attention on or off, whichever is faster`,
  );
}

async function timePass(forward: Forward, context: number, size: number, rounds: number): Promise<number> {
  const tokens = someTokens(size, forward.vocabularySize, 2);
  const steps = size === 1 ? IN_A_ROW : 1;
  const position = context > 0 ? context + 1 : 0;
  // From a copy, since not every kind of state can go back. The copy is made by its first pass, which is not timed.
  const copy = async () => {
    forward.fork(0, 1, context);
    await forward.pass([{ sequence: 1, position: context, tokens: tokens.slice(0, 1), rows: 0 }]);
  };
  const passes = async () => {
    for (let step = 0; step < steps; step++) {
      await forward.pass([{ sequence: 1, position: position + step, tokens, rows: size === PROMPT ? 1 : size }]);
    }
  };
  return (await medianTime(rounds, passes, context > 0 ? copy : undefined)) / steps;
}

/** The milliseconds that `work` takes. `setUp` runs before each round, and is not timed. */
export async function medianTime(rounds: number, work: () => Promise<unknown>, setUp?: () => Promise<void>) {
  const times: number[] = [];
  for (let round = 0; round <= rounds; round++) {
    await setUp?.();
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  // The first round warms up, as llama-bench's does.
  return median(times.slice(1));
}

async function timePeer({ peer, threads, rounds }: Comparison, context: number, sizes: number[]) {
  if (!peer) return { results: [], peak: 0 };
  const shapes = { d: context, p: sizes.filter((size) => size > 1).join(), n: sizes.includes(1) ? IN_A_ROW : 0 };
  const flags = { m: peer.gguf, t: threads, ...shapes, fa: 'on,off', r: rounds, o: 'json' };
  const args = Object.entries(flags).flatMap(([flag, value]) => [`-${flag}`, String(value)]);
  const running = promisify(execFile)(peer.llamaBench, [...args, '--load-mode', 'none']);
  let peak = 0;
  const watch = setInterval(async () => {
    peak = Math.max(peak, (await peakBytesOf(running.child.pid)) ?? 0);
  }, 500);
  const results: PeerResult[] = JSON.parse((await running.finally(() => clearInterval(watch))).stdout);
  return { results, peak };
}
