// One `tenon serve` between many agents and a replaying vLLM, all on loopback. No weights are loaded. Build Tenon first.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { checkpoint } from '@tenon/checkpoint';
import { createHost, TOKENIZER } from '@tenon/core';
import { Command } from 'commander';
import { wholeNumber } from '../packages/cli/src/flags/values.ts';
import { Server } from '../support/server.ts';
import { Agent, type Turn } from './relay/agent.ts';
import { Workload } from './relay/workload.ts';

const TENON = fileURLToPath(new URL('../packages/cli/dist/main.js', import.meta.url));

const options = new Command('bench:relay')
  .option('--model <id>', 'a checkpoint that writes hermes calls', 'ibm-granite/granite-4.0-350m')
  .option('--streams <n>', 'agents, each with a history of its own', wholeNumber(1), 200)
  .option('--history <tokens>', 'the length of each history, less the tools', wholeNumber(1), 30_000)
  .option('--tools <n>', 'tools in each request', wholeNumber(1), 50)
  .option('--reply <words>', 'words before the call in each reply', wholeNumber(2), 256)
  .option('--rate <tokens>', 'tokens a second in each stream', wholeNumber(1), 40)
  .option('--tenon <file>', 'the tenon command', TENON)
  .parse()
  .opts<Record<'streams' | 'history' | 'tools' | 'reply' | 'rate', number> & { model: string; tenon: string }>();

const workload = new Workload(await createHost({ plugins: [checkpoint(options.model)] }).get(TOKENIZER));
const tools = workload.tools(options.tools);
const reply = workload.reply(options.reply);

const replay = fork(new URL('./relay/replay.ts', import.meta.url), [options.model, reply.raw]);
const [engineUrl] = await once(replay, 'message');
const engineFlags = ['--model', options.model, '--engine', 'vllm', '--engine-url', engineUrl];
const tenon = await Server.start(process.execPath, [options.tenon, 'serve', ...engineFlags]);
const agents = Array.from(
  { length: options.streams },
  () => new Agent(tenon.url, workload.history(options.history), tools, reply.prose),
);

console.log(`Node ${process.version} on ${cpus()[0]?.model}, ${availableParallelism()} cores for all three processes`);
console.log(`${options.streams} streams, ${options.tools} tools\n`);
console.log(
  '| Turn | Prompt tokens | Tokens a second | Gap p50 | Gap p99 | Longest gap | First token p50 | First token p99 |',
);
console.log('| --- | --- | --- | --- | --- | --- | --- | --- |');

const paced = `${options.rate} tokens a second each`;
const replyMs = (1000 * options.reply) / options.rate;
await measure(`New histories all at once, ${paced}`, options.rate, async (agent) => [await agent.turn()]);
await measure(`Three more turns out of step, ${paced}`, options.rate, async (agent, index) => {
  await sleep((replyMs * index) / agents.length);
  return [await agent.turn(), await agent.turn(), await agent.turn()];
});
await measure('One more turn all at once, unpaced', 0, async (agent) => [await agent.turn()]);

const peak = await tenon.peakBytes();
if (peak) console.log(`\nTenon's peak memory: ${Math.round(peak / 2 ** 20)} MiB`);
await tenon.stop();
replay.disconnect();

/** Prints one row. Its tokens a second are over the whole time, the wait for first tokens included. */
async function measure(title: string, rate: number, work: (agent: Agent, index: number) => Promise<Turn[]>) {
  replay.send(rate);
  await once(replay, 'message');
  const start = performance.now();
  const turns = (await Promise.all(agents.map(work))).flat();
  const seconds = (performance.now() - start) / 1000;
  const total = (pick: (turn: Turn) => number) => turns.reduce((sum, turn) => sum + pick(turn), 0);
  const cells = [
    Math.round(total((turn) => turn.promptTokens) / turns.length),
    Math.round(total((turn) => turn.replyTokens) / seconds),
    ...percentiles(
      turns.flatMap((turn) => turn.gapsMs),
      [0.5, 0.99, 1],
    ),
    ...percentiles(
      turns.map((turn) => turn.firstTokenMs),
      [0.5, 0.99],
    ),
  ];
  console.log(`| ${title} | ${cells.join(' | ')} |`);
}

function percentiles(times: number[], shares: number[]): string[] {
  const sorted = Float64Array.from(times).sort();
  return shares.map((share) => `${sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0)} ms`);
}
