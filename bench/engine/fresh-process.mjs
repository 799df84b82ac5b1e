// One measurement of bench/engine.ts that needs a process to itself. It uses the public API only.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { CHATML_TOOLS_TEMPLATE, checkpoint } from '@tenon/checkpoint';
import { createHost, createRuntime, MODEL_FILES, tool } from '@tenon/core';
import { prepareModel } from '@tenon/engine';
import { standard } from '@tenon/standard';

const { model, threads, weights, cacheDir, chatmlTools } = JSON.parse(process.argv[3]);
const secondsSince = (start) => ((performance.now() - start) / 1000).toFixed(1);
const peak = () => `${Math.round((process.resourceUsage().maxRSS * 1024) / 1e6)} MB`;

/** Fetches and prepares what is missing, and resolves to when the preparing began. */
async function warm() {
  const host = createHost({ plugins: [checkpoint(model)] });
  let began;
  const progress = () => {
    began ??= performance.now();
  };
  await prepareModel(await host.get(MODEL_FILES), { cacheDir, weights, threads, progress });
  await host.dispose();
  return began;
}

async function build() {
  const seconds = secondsSince(await warm());
  const { user, system } = process.cpuUsage();
  const busy = `${((user + system) / 1e6).toFixed(1)} s of processor time`;
  console.log(`Build: ${weights} weights prepared in ${seconds} s, with ${busy} and a peak of ${peak()} resident`);
}

async function start() {
  const runtime = await createRuntime({ plugins: standard(model, { threads, weights, prefixCacheBytes: 0 }) });
  const ready = secondsSince(0);
  const ask = (content, maxTokens) =>
    runtime.chat({ messages: [{ role: 'user', content }], maxTokens, sampling: { temperature: 0 } }).result();
  await ask('Hello.', 1);
  console.log(`Start: ready ${ready} s after the process began, and a first token at ${secondsSince(0)} s`);

  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const { usage } = await ask(
    `${'The river runs past the old mill and under the bridge. '.repeat(162)}Tell its story.`,
    32,
  );
  const [usual, longest] = [delay.percentile(99), delay.max].map((nanoseconds) => (nanoseconds / 1e6).toFixed(1));
  console.log(
    `Memory: a peak of ${peak()} resident at ${usage.promptTokens + usage.completionTokens} tokens of context`,
  );
  console.log(`Event loop meanwhile: delayed by ${usual} ms at the 99th percentile, and by ${longest} ms at most`);
  await runtime.dispose();
}

async function loop() {
  const chatTemplate = chatmlTools ? CHATML_TOOLS_TEMPLATE : undefined;
  const runtime = await createRuntime({
    plugins: standard(model, { threads, weights, chatTemplate, prefixCacheBytes: 0 }),
  });
  const calls = [];
  const stock = tool({
    name: 'get_stock',
    description: 'How many of a product are in the warehouse.',
    parameters: { type: 'object', properties: { product: { type: 'string' } }, required: ['product'] },
    execute({ product }) {
      calls.push(product);
      return { product, in_stock: 417 };
    },
  });
  const began = performance.now();
  // A model with little training on tool results repeats its call, unless it is told to answer and has no tools left.
  const prepareStep = () => ({ toolChoice: calls.length === 0 ? 'required' : 'none' });
  const settings = {
    system: 'When a tool has responded, tell the user the result in one plain sentence.',
    tools: [stock],
    prepareStep,
    parallelToolCalls: false,
    sampling: { temperature: 0 },
    maxTokens: 64,
  };
  const { status, steps, usage, text } = await runtime.run('How many chisels are in the warehouse?', settings).result();
  console.log(
    `Tool loop: ${status} after ${steps} steps in ${secondsSince(began)} s, with a peak of ${peak()} resident`,
  );
  console.log(
    `  ${usage.promptTokens} tokens read (${usage.cachedTokens} cached) and ${usage.completionTokens} written`,
  );
  console.log(`  get_stock was asked for ${JSON.stringify(calls)}, and the answer was ${JSON.stringify(text)}`);
  await runtime.dispose();
  if (!text.includes('417')) throw new Error("The answer does not hold the tool's result.");
}

await { warm, build, start, loop }[process.argv[2]]();
