// Tool-calling questions through Tenon on llama-server, beside that server's own chat endpoint. It compares scores, not
// times: each question goes to one side and then the other, which finds the prompt in the server's cache.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { score } from '../packages/cli/src/eval/score.ts';
import { wholeNumber } from '../packages/cli/src/flags/values.ts';
import { Server } from '../support/server.ts';
import type { Results } from './calls/results.ts';
import type { Question } from './calls/rows.ts';

const TENON = fileURLToPath(new URL('../packages/cli/dist/main.js', import.meta.url));

const options = new Command('bench:remote-calls')
  .requiredOption('--llama-server <file>', 'llama-server')
  .requiredOption('--gguf <file>', 'the model as GGUF')
  .requiredOption('--questions <file>', 'JSON lines, as for tenon eval')
  .option('--model <id>', 'the checkpoint that the GGUF file was made from', 'ibm-granite/granite-4.0-350m')
  .option('--every <n>', 'take every nth question', wholeNumber(1), 1)
  .option('--peer-results <file>', "bench:calls's --json on the same questions, in place of asking the chat endpoint")
  .option('--tenon <file>', 'the tenon command', TENON)
  .parse()
  .opts<{
    llamaServer: string;
    gguf: string;
    questions: string;
    model: string;
    every: number;
    peerResults?: string;
    tenon: string;
  }>();

const questions: (Question & { id: string })[] = new TextDecoder()
  .decode(readFileSync(options.questions))
  .split('\n')
  .filter((line) => line.trim())
  .filter((_, index) => index % options.every === 0)
  .map((line) => JSON.parse(line));
const known = options.peerResults === undefined ? undefined : earlierRun(options.peerResults);

const peerArgs = known?.peerArgs ?? ['--parallel', '1', '--ctx-size', '8192'];
const peer = await Server.start(options.llamaServer, ['--model', options.gguf, '--jinja', ...peerArgs]);
const engineFlags = ['--model', options.model, '--engine', 'llama-server', '--engine-url', peer.url];
const tenon = await Server.start(process.execPath, [options.tenon, 'serve', ...engineFlags]);

const correct = { tenon: 0, peer: known?.peer.correct ?? 0 };
for (const [index, question] of questions.entries()) {
  const [ours, theirs] = [await ask(tenon, question), known ? undefined : await ask(peer, question)];
  if (ours === 'correct') correct.tenon++;
  if (theirs === 'correct') correct.peer++;
  const differs = theirs !== undefined && ours !== theirs;
  console.error(`${index + 1}/${questions.length} ${question.id}: ${ours}${differs ? `; the peer: ${theirs}` : ''}`);
}
await Promise.all([tenon.stop(), peer.stop()]);

const { stdout, stderr } = spawnSync(options.llamaServer, ['--version'], { encoding: 'utf8' });
const cell = (count: number) => `${count} of ${questions.length} (${((100 * count) / questions.length).toFixed(1)}%)`;
console.log(`${options.model} on ${cpus()[0]?.model}, llama-server ${/version: (.*)/.exec(stdout + stderr)?.[1]}\n`);
console.log('| Way in | Correct |\n| --- | --- |');
console.log(`| Tenon on llama-server | ${cell(correct.tenon)} |`);
console.log(`| llama-server's chat endpoint | ${cell(correct.peer)} |`);

async function ask(server: Server, { messages, tools, expect }: Question): Promise<string> {
  const answer = await server.complete({ messages, tools, temperature: 0, max_tokens: 384 });
  return answer.error === undefined ? score(answer, expect) : `refused (${answer.error})`;
}

function earlierRun(file: string) {
  const { rows }: Results = JSON.parse(readFileSync(file, 'utf8'));
  const row = rows.find(({ row, peer }) => row === 'calls' && peer.requests === questions.length);
  if (!row) throw new Error(`${file} has no "calls" row of ${questions.length} questions. Give the same --every.`);
  return row;
}
