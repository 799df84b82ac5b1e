// Time to a tool call over HTTP: `tenon serve` beside llama-server, taking turns in one run. Build Tenon first.
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import { Server } from '../support/server.ts';
import { type Results, type Tally, tableOf } from './calls/results.ts';
import { CONTEXT, type Question, ROW_NAMES, type Row, rowOf, type Trial } from './calls/rows.ts';

const TENON = fileURLToPath(new URL('../packages/cli/dist/main.js', import.meta.url));
/** The peer's prompt cache is given the size of Tenon's, in MiB. Its own default of 8 GiB would flatter Tenon's memory. */
const PEER_CACHE = 384;

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError(`"${text}" is not a whole number above 0.`);
  return Number(text);
}

function rowList(text: string) {
  return text.split(',').map((item) => {
    const [given, every = '1'] = item.split(':');
    const name = ROW_NAMES.find((row) => row === given);
    if (!name) throw new InvalidArgumentError(`The rows are ${ROW_NAMES.join(', ')}.`);
    return { name, every: count(every) };
  });
}

const options = new Command('bench:calls')
  .requiredOption('--llama-server <file>', 'llama-server, built for this CPU')
  .requiredOption('--gguf <file>', 'the same model as Q8_0, or as Q4_K_M for int4')
  .requiredOption('--questions <file>', 'JSON lines, as for tenon eval')
  .option('--model <id>', 'a hub id or a folder', 'ibm-granite/granite-4.0-350m')
  .option('--weights <format>', "the format of Tenon's weights", 'int8')
  .option('--device <device>', "Tenon's device; for gpu, give a GPU build of the peer", 'cpu')
  .option('--template-variables <json>', 'for both servers, such as {"enable_thinking":false}')
  .option('--prose-tokens <n>', 'the length of each story', count, 256)
  .option('--threads <n>', 'threads for each server', count, availableParallelism())
  .option('--rows <list>', 'rows to run; calls:3 takes every third question', rowList, rowList(ROW_NAMES.join()))
  .option('--trial <n>', "questions for each trial of the peer's settings", count, 5)
  .option('--peer-args <args>', "the peer's settings, in place of trials")
  .option('--json <file>', 'where to write the results, as they come')
  .parse()
  .opts<{
    llamaServer: string;
    gguf: string;
    questions: string;
    model: string;
    weights: string;
    device: string;
    templateVariables?: string;
    proseTokens: number;
    threads: number;
    rows: ReturnType<typeof rowList>;
    trial: number;
    peerArgs?: string;
    json?: string;
  }>();

const lines = new TextDecoder().decode(readFileSync(options.questions)).split('\n');
const questions: Question[] = lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
const threads = ['--threads', String(options.threads)];
const variables = (flag: string) => (options.templateVariables ? [flag, options.templateVariables] : []);
// Weights that are both mapped and repacked would count twice in the peer's memory.
const peerMemory = ['--load-mode', 'none', '--cache-ram', String(PEER_CACHE)];
const peerBase = [
  '--model',
  options.gguf,
  '--jinja',
  ...peerMemory,
  ...variables('--chat-template-kwargs'),
  ...threads,
];
const startPeer = (args: string[]) => Server.start(options.llamaServer, [...peerBase, ...args]);

/** The peer tells its version and the CPU features of its build only in a verbose log, which would slow a timed run. */
async function describePeer(): Promise<Results['peer']> {
  const server = await startPeer(['--verbose', '--ctx-size', '512']);
  await server.stop();
  const find = (pattern: RegExp) => pattern.exec(server.log)?.[1]?.trim() ?? 'unknown';
  return { version: find(/\bbuild:? (\d+ \(.*)/), features: find(/system_info:.*?CPU : (.*)/) };
}

const results: Results = {
  cpu: cpus()[0]?.model ?? 'unknown',
  threads: options.threads,
  model: `${options.model}, ${options.weights}`,
  peer: await describePeer(),
  trials: [],
  rows: [],
};

const emptyTally = (): Tally => ({ seconds: 0, requests: 0, replyTokens: 0, misses: {}, errors: [] });
const costOf = (tally: Tally, perToken = false) => tally.seconds / (perToken ? tally.replyTokens : 1);

/** The seconds that the trial takes the peer with these settings. Each is measured once. */
async function tryPeer({ name, steps, perToken }: Trial, args: string[]): Promise<number> {
  const known = results.trials.find((trial) => trial.name === name && trial.args.join() === args.join());
  if (known) return known.seconds;
  const [server, tally] = [await startPeer(args), emptyTally()];
  for (const step of steps) await step(server, tally);
  await server.stop();
  if (tally.errors.length === tally.requests) throw new Error(`llama-server refused the trial: ${tally.errors[0]}`);
  const seconds = costOf(tally, perToken);
  console.error(`trial ${name}: ${seconds.toPrecision(3)} s${perToken ? ' a token' : ''} with ${args.join(' ')}`);
  results.trials.push({ name, args, seconds });
  return seconds;
}

async function bestPeerArgs(trial: Trial): Promise<string[]> {
  if (options.peerArgs !== undefined) return [...trial.args, ...options.peerArgs.split(' ').filter(Boolean)];
  let best = trial.args;
  for (const alternatives of trial.choices) {
    const [base, times] = [best, [Infinity]];
    for (const alternative of alternatives) {
      const seconds = await tryPeer(trial, [...base, ...alternative]);
      if (seconds < Math.min(...times)) best = [...base, ...alternative];
      times.push(seconds);
    }
  }
  return best;
}

/** Each row gets new servers, so that it finds nothing cached. They take turns at going first. */
async function measure(name: string, { title, perToken, trial, steps }: Row): Promise<void> {
  const peerArgs = await bestPeerArgs(trial);
  const tenonArgs = [
    TENON,
    'serve',
    '--model',
    options.model,
    '--weights',
    options.weights,
    '--device',
    options.device,
    '--max-model-len',
    String(CONTEXT),
    ...threads,
  ];
  tenonArgs.push(...variables('--default-chat-template-kwargs'));
  const tenon = { server: await Server.start(process.execPath, tenonArgs), tally: emptyTally() };
  const peer = { server: await startPeer(peerArgs), tally: emptyTally() };
  const sides = [tenon, peer];
  const result = { row: name, title, ratio: 0, tenon: tenon.tally, peer: peer.tally, peerArgs };
  results.rows.push(result);
  const work = await steps();
  for (const [index, step] of work.entries()) {
    for (const { server, tally } of sides) await step(server, tally);
    sides.reverse();
    for (const { server, tally } of sides) tally.peakBytes = await server.peakBytes();
    result.ratio = costOf(peer.tally, perToken) / costOf(tenon.tally, perToken) || 0;
    result.title = index + 1 < work.length ? `${title} (cut short)` : title;
    if (options.json) writeFileSync(options.json, `${JSON.stringify(results, null, 2)}\n`);
    const times = `Tenon ${tenon.tally.seconds.toFixed(1)} s, peer ${peer.tally.seconds.toFixed(1)} s`;
    if (index % Math.ceil(work.length / 10) === 0) console.error(`${name} ${index + 1}/${work.length}: ${times}`);
  }
  for (const error of new Set(tenon.tally.errors)) console.error(`Tenon refused: ${error}`);
  for (const error of new Set(peer.tally.errors)) console.error(`The peer refused: ${error}`);
  for (const { server } of sides) await server.stop();
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
for (const { name, every } of options.rows) await measure(name, rowOf(name, questions, every, options));
console.log(`${results.model} on ${results.cpu}, ${results.threads} threads`);
console.log(`llama-server ${results.peer.version}: ${results.peer.features}`);
for (const { row, peerArgs } of results.rows) console.log(`  ${row}: ${peerArgs.join(' ')}`);
console.log(`\n${tableOf(results)}`);
