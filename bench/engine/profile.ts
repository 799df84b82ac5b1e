import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkpoint } from '@tenon/checkpoint';
import { createHost, MODEL_FILES } from '@tenon/core';
import type { WeightFormat } from '@tenon/engine';
import { openDecoder } from '../../packages/engine/src/decoders/built-decoder.ts';
import { DEVICES, type DeviceName } from '../../packages/engine/src/devices/table.ts';
import { locateModel } from '../../packages/engine/src/models/locate.ts';
import { openWeights } from '../../packages/engine/src/weights/prepared.ts';
import { someTokens } from '../../support/logits.ts';

const PROMPT = 256;
const ROUNDS = 4;
const TRACE = 'trace';
const PRODUCTS = ['MatMulIntegerToFloat', 'MatMulNBits'];
const ATTENTION = ['Cast', 'FusedMatMul', 'GroupQueryAttention'];

interface Options {
  weights: WeightFormat;
  threads: number;
  device: DeviceName;
}

/** An entry of ONNX Runtime's trace, which lists them as they end. Its duration is in microseconds. */
interface TraceEvent {
  name: string;
  dur: number;
  args?: { op_name?: string; provider?: string };
}

/**
 * Prints the time that the two kinds of large operator take in a pass, from the runtime's own trace. The small ones are
 * only counted, since tracing one costs more than running it.
 */
export async function profilePasses(model: string, options: Options, contexts: number[], scratch: string) {
  if (options.device === 'gpu') return countNodes(model, options, scratch);
  const { decoder, runsSoFar, endTrace } = await openTraced(model, options, scratch);
  const pass = (position: number, size: number) =>
    decoder.pass([{ sequence: 0, position, tokens: someTokens(size, decoder.facts.vocabularySize), rows: 1 }]);
  const shapes: { context: number; size: number; from: number; to: number }[] = [];
  for (const context of [0, ...contexts]) {
    await pass(0, context || PROMPT);
    for (const size of context === 0 ? [PROMPT] : [1, PROMPT]) {
      await pass(context, size);
      const from = runsSoFar();
      for (let round = 0; round < ROUNDS; round++) await pass(context, size);
      shapes.push({ context, size, from, to: runsSoFar() });
    }
  }
  const runs = await endTrace();

  console.log('\n| Context | Tokens | Products, ms | Attention, ms | Other operators |');
  console.log('| --- | --- | --- | --- | --- |');
  for (const { context, size, from, to } of shapes) {
    const events = runs.slice(from, to).flat();
    const kinds = [PRODUCTS, ATTENTION].map((names) =>
      events.filter(({ args }) => names.includes(args?.op_name ?? '')),
    );
    const times = kinds.map((kind) => (kind.reduce((sum, { dur }) => sum + dur, 0) / 1000 / ROUNDS).toFixed(1));
    console.log(`| ${[context, size, ...times, (events.length - kinds.flat().length) / ROUNDS].join(' | ')} |`);
  }
}

/** On a GPU a node returns before its work is done, so one token's nodes are counted, with the bytes that cross over. */
async function countNodes(model: string, options: Options, scratch: string): Promise<void> {
  const { decoder, bytesOfLastRun, endTrace } = await openTraced(model, options, scratch);
  for (const position of [0, 1]) await decoder.pass([{ sequence: 0, position, tokens: [5], rows: 1 }]);
  const nodes = (await endTrace()).at(-1) ?? [];
  const working = nodes.filter(({ args }) => args?.provider?.startsWith('WebGpu') && args.op_name !== 'Reshape');
  const { sent, received } = bytesOfLastRun();
  console.log(`One token: ${working.length} nodes work on the GPU, ${sent} bytes go to it, and ${received} come back`);
}

/** Opens the engine's own decoder in this thread, with tracing on, and watches its runs. */
async function openTraced(model: string, { weights, threads, device }: Options, scratch: string) {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const host = createHost({ plugins: [checkpoint(model)] });
  const { source } = await locateModel(await host.get(MODEL_FILES), { weights });
  await host.dispose();
  if (source.kind !== 'prepared') throw new Error('Only a graph that Tenon builds can be profiled.');

  const { open } = DEVICES[device];
  const runs: { sent: number; received: number }[] = [];
  DEVICES[device].open = async (graph, settings) => {
    const session = await open(graph, settings);
    async function run(given: Parameters<typeof session.run>[0]) {
      const outputs = await session.run(given);
      const sent = [...given].reduce((sum, [, , feed]) => sum + (feed && 'data' in feed ? feed.data.byteLength : 0), 0);
      runs.push({ sent, received: [...outputs.values()].reduce((sum, { length }) => sum + length, 0) });
      return outputs;
    }
    return { ...session, run };
  };
  const decoder = await openDecoder(await openWeights(source), threads, { device, profile: join(scratch, TRACE) });
  DEVICES[device].open = open;

  /** Closes the decoder, and gives the operators of each run. */
  async function endTrace(): Promise<TraceEvent[][]> {
    await decoder.close();
    const file = readdirSync(scratch).find((name) => name.startsWith(TRACE)) ?? TRACE;
    const traced: TraceEvent[][] = [[]];
    for (const event of JSON.parse(readFileSync(join(scratch, file), 'utf8')) as TraceEvent[]) {
      if (event.name === 'model_run') traced.push([]);
      else if (event.args?.op_name) traced.at(-1)?.push(event);
    }
    return traced.slice(0, -1);
  }
  return {
    decoder,
    runsSoFar: () => runs.length,
    bytesOfLastRun: () => runs.at(-1) ?? { sent: 0, received: 0 },
    endTrace,
  };
}
