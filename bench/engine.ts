// The embedded engine's passes beside llama.cpp's, its accuracy, and its start-up and memory. Build Tenon first.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { WeightFormat } from '@tenon/engine';
import { Command, Option } from 'commander';
import { measureAccuracy } from './engine/accuracy.ts';
import { compareCaches } from './engine/caches.ts';
import { measureLimits } from './engine/limits.ts';
import { measureLongContext } from './engine/long-context.ts';
import { comparePasses } from './engine/passes.ts';
import { profilePasses } from './engine/profile.ts';

const PARTS = ['start', 'passes', 'profile', 'limits', 'build', 'accuracy', 'loop', 'long', 'caches'];

const options = new Command('bench:engine')
  .option('--llama-bench <file>', 'llama-bench, built for this CPU; without it Tenon is timed alone')
  .option('--gguf <file>', 'the same model as Q8_0, or as Q4_K_M for int4')
  .option('--model <id>', 'a hub id or a folder', 'ibm-granite/granite-4.0-350m')
  .addOption(
    new Option('--weights <format>', "the format of Tenon's weights").choices(['int8', 'int4']).default('int8'),
  )
  .addOption(new Option('--device <device>', 'for passes and profile').choices(['cpu', 'gpu']).default('cpu'))
  .option('--threads <n>', 'threads for each side', String(availableParallelism()))
  .addOption(new Option('--parts <parts...>', 'what to measure').choices(PARTS).default(PARTS))
  .option('--contexts <tokens...>', 'how much is in the cache when passes are timed', ['500', '5000'])
  .option('--rounds <n>', 'timings of each pass, of which the median counts', '5')
  .option('--chatml-tools', 'give the loop a template with tools, for a model whose own has none')
  .parse()
  .opts<{
    llamaBench?: string;
    gguf?: string;
    model: string;
    weights: WeightFormat;
    device: 'cpu' | 'gpu';
    threads: string;
    parts: string[];
    contexts: string[];
    rounds: string;
    chatmlTools?: boolean;
  }>();
const { model, weights, device, llamaBench, gguf, parts, chatmlTools } = options;
const threads = Number(options.threads);
const contexts = options.contexts.map(Number);
if (llamaBench && !gguf) throw new Error('Give --gguf with --llama-bench.');

/** Time to start and memory are a process's own, so each is measured in a new one, with no TypeScript loader. */
function inNewProcess(task: string, more: object = {}): void {
  const args = [
    join(import.meta.dirname, 'engine', 'fresh-process.mjs'),
    task,
    JSON.stringify({ model, threads, weights, ...more }),
  ];
  execFileSync(process.execPath, args, { stdio: 'inherit' });
}

console.log(`${model} as ${weights} on ${threads} threads of ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
const scratch = mkdtempSync(join(tmpdir(), 'tenon-bench-'));
try {
  if (parts.includes('build')) inNewProcess('build', { cacheDir: scratch });
  if (parts.includes('start') || parts.includes('loop')) inNewProcess('warm');
  if (parts.includes('start')) inNewProcess('start');
  if (parts.includes('loop')) inNewProcess('loop', { chatmlTools });
  if (parts.includes('accuracy')) await measureAccuracy({ model, gguf, weights, threads, scratch });
  if (parts.includes('limits')) await measureLimits(threads);
  if (parts.includes('passes')) {
    const peer = llamaBench && gguf ? { llamaBench, gguf } : undefined;
    await comparePasses({ model, weights, threads, device, peer, contexts, rounds: Number(options.rounds) });
  }
  if (parts.includes('profile')) await profilePasses(model, { weights, threads, device }, contexts, scratch);
  if (parts.includes('long')) await measureLongContext(model, { weights, threads }, Number(options.rounds));
  if (parts.includes('caches')) await compareCaches(threads, scratch);
} finally {
  rmSync(scratch, { recursive: true });
}
