// What streaming costs each parser as the output grows, and beside @ai-sdk-tool/parser. Exits 1 if a target is missed.
import { ok, strictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { createHost, PARSER, type Parser, parseReply } from '@tenon/core';
import { standardParsers } from '@tenon/standard';
import { Command } from 'commander';
import { wholeNumber } from '../packages/cli/src/flags/values.ts';

const CHUNK = 4;
/** Ten times the text may cost this many times as much. A quadratic reader would cost 100. */
const MAX_GROWTH = 20;
const MIN_LEAD = 20;

const { peer, size, runs } = new Command('bench:parsers')
  .option('--peer <folder>', 'a folder in which `npm install @ai-sdk-tool/parser` was run')
  .option('--size <n>', 'the smaller size, in characters', wholeNumber(1000), 100_000)
  .option('--runs <n>', 'how many runs to take the fastest of', wholeNumber(1), 2)
  .parse()
  .opts<{ peer?: string; size: number; runs: number }>();

const parameters = { type: 'object', properties: { text: { type: 'string' }, data: {} } };
const tools = [{ name: 'save', parameters }];
const fill = (unit: string, length: number) => unit.repeat(Math.ceil(length / unit.length));
const source = (length: number) => fill('  if (a < b) console.log("a line of a file", [a, b]);\n', length);
const write = (parser: Parser, args: object) =>
  parser.writeCalls?.([{ id: 'a1B2c3D4e', name: 'save', arguments: JSON.stringify(args) }]) ?? '';
const before = (text: string, part: string) => text.slice(0, text.indexOf(part));

const SHAPES: Record<string, (parser: Parser, length: number) => string> = {
  'one argument': (parser, length) => write(parser, { text: source(length) }),
  nesting: (parser, length) => before(write(parser, { data: 12345 }), '12345') + fill('[', length),
  'half openers': (parser, length) => fill(write(parser, {}).slice(0, 5), length),
  'half closers': (parser, length) => {
    const call = write(parser, { text: '@' });
    const closing = call.slice(call.indexOf('@') + 1).replace(/^"/, '\\"');
    return before(call, '@') + fill(closing.slice(0, closing.length / 2 + 1), length);
  },
  'unclosed calls': (parser, length) => fill(before(write(parser, { text: '@' }), '@'), length),
};

const inChunks = (text: string) => text.match(new RegExp(`.{1,${CHUNK}}`, 'gs')) ?? [];

/** CPU milliseconds, the garbage collector's among them, which other work on the machine hardly changes. */
async function fastest(run: () => unknown, count = runs): Promise<number> {
  let best = Infinity;
  for (let turn = 0; turn < count; turn++) {
    const start = process.cpuUsage();
    await run();
    const { user, system } = process.cpuUsage(start);
    best = Math.min(best, (user + system) / 1000);
  }
  return best;
}

/** A short output is read several times in a run, so that it pays for its garbage as a long one must. */
async function timeTenon(parser: Parser, output: string, repeats: number): Promise<number> {
  const chunks = inChunks(output);
  const readAll = () => Array.from({ length: repeats }, () => parseReply({ parser, tools, chunks }));
  return (await fastest(readAll)) / repeats;
}

/** The peer is a stream transformer, so it is timed as one, up to the call that it must find. */
async function readWithPeer(transformer: TransformStream, chunks: string[]): Promise<string | undefined> {
  const parts = chunks.map((delta) => ({ type: 'text-delta', id: 'text', delta }));
  const finish = { type: 'finish', finishReason: { unified: 'stop' }, usage: {} };
  let input: string | undefined;
  for await (const part of ReadableStream.from([...parts, finish]).pipeThrough(transformer)) {
    if (part.type === 'tool-call') input = part.input;
  }
  return input;
}

const parsers = (await createHost({ plugins: standardParsers() }).all(PARSER)).filter((parser) => parser.writeCalls);
const misses: string[] = [];
console.log(
  `Node ${process.version}, ${cpus()[0]?.model}. Chunks of ${CHUNK} characters; the fastest of ${runs} runs.`,
);
console.log(`\nCPU milliseconds for ${size} and ${size * 10} characters, and their ratio:\n`);
console.log(`| Parser | ${Object.keys(SHAPES).join(' | ')} |\n|${' --- |'.repeat(Object.keys(SHAPES).length + 1)}`);
for (const parser of parsers) {
  const cells: string[] = [];
  for (const [shape, make] of Object.entries(SHAPES)) {
    // The larger size goes first, so that both are timed warm.
    const large = await timeTenon(parser, make(parser, size * 10), 1);
    const small = await timeTenon(parser, make(parser, size), 10);
    if (large / small > MAX_GROWTH) misses.push(`${parser.names[0]} grows too fast on ${shape}`);
    cells.push(`${small.toFixed(1)} / ${large.toFixed(0)} (${(large / small).toFixed(1)})`);
  }
  console.log(`| ${parser.names[0]} | ${cells.join(' | ')} |`);
}

if (peer) {
  const folder = resolve(peer, 'node_modules', '@ai-sdk-tool', 'parser');
  const { version } = JSON.parse(readFileSync(resolve(folder, 'package.json'), 'utf8'));
  const protocols = createRequire(resolve(peer, 'index.js'))('@ai-sdk-tool/parser');
  console.log(`\nCPU milliseconds for one argument of ${size} characters:\n`);
  console.log(`| Parser | Tenon | @ai-sdk-tool/parser ${version}, one run | Ratio |\n| --- | --- | --- | --- |`);
  for (const [name, protocol] of Object.entries({ hermes: 'hermesProtocol', qwen3_xml: 'qwen3CoderProtocol' })) {
    const parser = parsers.find(({ names }) => names.includes(name));
    ok(parser);
    const text = source(size).trim();
    const chunks = inChunks(write(parser, { text }));
    const check = (json = '{}') => strictEqual(JSON.parse(json).text, text, `A parser misread the ${name} call.`);
    const ours = await fastest(() => check(parseReply({ parser, tools, chunks }).message.toolCalls?.[0]?.arguments));
    const options = { tools: [{ type: 'function', name: 'save', inputSchema: parameters }] };
    const theirs = await fastest(
      async () => check(await readWithPeer(protocols[protocol]().createStreamParser(options), chunks)),
      1,
    );
    if (theirs / ours < MIN_LEAD) misses.push(`${name} is less than ${MIN_LEAD} times as fast as the peer`);
    console.log(`| ${name} | ${ours.toFixed(1)} | ${theirs.toFixed(0)} | ${(theirs / ours).toFixed(0)} |`);
  }
} else console.log('\nGive --peer to compare with @ai-sdk-tool/parser.');

for (const miss of misses) console.error(`Missed: ${miss}.`);
if (misses.length > 0) process.exitCode = 1;
