import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkpoint } from '@tenon/checkpoint';
import { createHost, MODEL_FILES } from '@tenon/core';
import type { WeightFormat } from '@tenon/engine';
import type { InferenceSession } from 'onnxruntime-node';
import { openDecoder } from '../../packages/engine/src/decoders/built-decoder.ts';
import { loadOnnxRuntime } from '../../packages/engine/src/devices/onnx-runtime.ts';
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
}

/** An entry of ONNX Runtime's trace, which lists them as they end. Its duration is in microseconds. */
interface TraceEvent {
  name: string;
  dur: number;
  args?: { op_name?: string };
}

/**
 * Prints the time that the two kinds of large operator take in a pass, from the runtime's own trace. The small ones are
 * only counted, since tracing one costs more than running it.
 */
export async function profilePasses(model: string, options: Options, contexts: number[], scratch: string) {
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
  const runs = endTrace();
  await decoder.close();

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

/** Opens the engine's own decoder in this thread, where its session can be made with tracing on. */
async function openTraced(model: string, { weights, threads }: Options, scratch: string) {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const host = createHost({ plugins: [checkpoint(model)] });
  const { source } = await locateModel(await host.get(MODEL_FILES), { weights });
  await host.dispose();
  if (source.kind !== 'prepared') throw new Error('Only a graph that Tenon builds can be profiled.');

  const factory = (await loadOnnxRuntime()).InferenceSession;
  const { create } = factory;
  let session: InferenceSession | undefined;
  let count = 0;
  factory.create = (async (graph: Uint8Array, options: InferenceSession.SessionOptions) => {
    session = await create(graph, { ...options, enableProfiling: true, profileFilePrefix: join(scratch, TRACE) });
    const run = session.run.bind(session);
    session.run = (feeds: InferenceSession.FeedsType) => {
      count++;
      return run(feeds);
    };
    return session;
  }) as typeof create;
  const decoder = await openDecoder(await openWeights(source), threads).finally(() =>
    Object.assign(factory, { create }),
  );

  /** The operators of each run. */
  function endTrace(): TraceEvent[][] {
    session?.endProfiling();
    const file = readdirSync(scratch).find((name) => name.startsWith(TRACE)) ?? TRACE;
    const runs: TraceEvent[][] = [[]];
    for (const event of JSON.parse(readFileSync(join(scratch, file), 'utf8')) as TraceEvent[]) {
      if (event.name === 'model_run') runs.push([]);
      else if (event.args?.op_name) runs.at(-1)?.push(event);
    }
    return runs;
  }
  return { decoder, runsSoFar: () => count, endTrace };
}
