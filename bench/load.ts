// Many clients at once on `tenon serve`, a third of them leaving early. Exits 1 if a promise is broken. Build Tenon first.
import { availableParallelism, cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import OpenAI from 'openai';
import { VERSION } from 'openai/version';
import { wholeNumber } from '../packages/cli/src/flags/values.ts';
import { startTenonServe } from '../support/tenon-serve.ts';
import { codeOf, type Outcome, send } from './load/client.ts';

/** How far the last fifth of the run may peak above the third, by when the prefix cache is full. */
const FLAT = 1.05;
const PROBE_MS = 100;

const command = new Command('bench:load')
  .argument('[flags...]', 'for tenon serve, after --')
  .option('--clients <n>', 'requests that are open at once', wholeNumber(1), 32)
  .option('--requests <n>', 'requests in all', wholeNumber(5), 500)
  .parse();
const { clients, requests } = command.opts<{ clients: number; requests: number }>();

const server = await startTenonServe(command.args);
const client = new OpenAI({ baseURL: `${server.origin}/v1`, apiKey: 'unused', maxRetries: 0 });
const model = (await client.models.list()).data[0]?.id ?? '';
console.log(
  `${model}, Node ${process.version}, openai ${VERSION}, ${availableParallelism()} cores of ${cpus()[0]?.model}`,
);

async function metric(name: string): Promise<number> {
  const lines = (await (await fetch(`${server.origin}/metrics`)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(name))?.replace(/.* /, ''));
}

const codes = new Set(Array.from({ length: requests }, (_, index) => codeOf(index)));
const outcomes: Record<Outcome, number> = { right: 0, miscopied: 0, mixed: 0, lost: 0, left: 0 };
const peakBytes = [0, 0, 0, 0, 0];
const health = { failures: 0, milliseconds: [] as number[] };
let sent = 0;
let done = 0;

async function keepSending(): Promise<void> {
  while (sent < requests) {
    const outcome = await send(client, model, sent++, codes);
    outcomes[outcome]++;
    const fifth = Math.floor((done++ * 5) / requests);
    const bytes = await metric('process_resident_memory_bytes');
    peakBytes[fifth] = Math.max(peakBytes[fifth] ?? 0, bytes);
  }
}

async function keepProbing(): Promise<void> {
  while (done < requests) {
    const began = performance.now();
    const response = await fetch(`${server.origin}/health`, { signal: AbortSignal.timeout(5000) }).catch(
      () => undefined,
    );
    if (!response?.ok) health.failures++;
    health.milliseconds.push(performance.now() - began);
    await sleep(PROBE_MS);
  }
}

const began = performance.now();
await Promise.all([keepProbing(), ...Array.from({ length: clients }, keepSending)]);
const seconds = (performance.now() - began) / 1000;

const waits = health.milliseconds.sort((a, b) => a - b);
const wait = (share: number) => `${waits[Math.floor((waits.length - 1) * share)]?.toFixed(0)} ms`;
const cached = (await metric('vllm:prefix_cache_hits_total')) / (await metric('vllm:prefix_cache_queries_total'));
console.log(`${requests} requests from ${clients} clients in ${seconds.toFixed(1)} s:`, outcomes);
console.log(`Prompt tokens from the prefix cache: ${(100 * cached).toFixed(0)}%`);
console.log(`/health, ${waits.length} probes: median ${wait(0.5)}, 99% ${wait(0.99)}, slowest ${wait(1)}`);
console.log(
  `Peak resident MB in each fifth of the run: ${peakBytes.map((bytes) => Math.round(bytes / 1e6)).join(', ')}`,
);

await sleep(2000);
const left = (await metric('vllm:num_requests_running')) + (await metric('vllm:num_requests_waiting'));
const promises = {
  'no reply is lost or mixed': outcomes.lost + outcomes.mixed === 0,
  'nine replies in ten hold their own code': outcomes.right >= 9 * outcomes.miscopied,
  '/health answers throughout': health.failures === 0,
  'memory is flat': (peakBytes[4] ?? 0) <= FLAT * (peakBytes[2] ?? 0),
  'no request is left in the engine': left === 0,
  'the server ends cleanly': (await server.stop()) === 0,
};
for (const [promise, isKept] of Object.entries(promises)) {
  console.log(`${isKept ? 'kept  ' : 'BROKEN'}  ${promise}`);
  if (!isKept) process.exitCode = 1;
}
