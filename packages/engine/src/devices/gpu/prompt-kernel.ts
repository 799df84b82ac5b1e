/**
 * From 32 tokens on, the runtime's attention takes another kernel, which leans on how a driver runs subgroups. On Mesa's
 * lavapipe it is wrong from the ninth token on, with no error. So it is tried on each adapter before it is used.
 */
import type { InferenceSession } from 'onnxruntime-node';
import { GraphBuilder } from '../../graph/graph-builder.ts';
import { createRandom } from '../../sampling/random.ts';
import type { StateSpec, TokenShape } from '../../state/state.ts';
import { floatsOf, type OnnxRuntime, sessionOptions } from '../onnx-runtime.ts';
import { ON_GPU } from './mover.ts';

const BEFORE_PROMPT_KERNEL = 31;
const TOKENS = 80;
/** Float16 stays within a tenth of this, and a wrong kernel is off by ten times as much. */
const TOLERANCE = 0.02;

/** The most tokens that one run may have, if there is a limit. */
export async function mostTokensOn(runtime: OnnxRuntime, states: readonly StateSpec[]): Promise<number | undefined> {
  const shapes = new Map(states.flatMap((spec) => (spec.kind === 'recurrent' ? [] : [[spec.headSize, spec]])));
  for (const shape of shapes.values()) {
    const exact = await attend(runtime, { ...shape, type: 'float32' }, {});
    const tried = await attend(runtime, shape, ON_GPU);
    if (!exact.every((value, index) => Math.abs(value - Number(tried[index])) < TOLERANCE)) return BEFORE_PROMPT_KERNEL;
  }
  return undefined;
}

async function attend(runtime: OnnxRuntime, { headSize, type }: TokenShape, options: InferenceSession.SessionOptions) {
  const graph = new GraphBuilder();
  const random = createRandom(1);
  const feeds = Object.fromEntries(
    ['queries', 'keys', 'values'].map((name) => {
      const data = Float32Array.from({ length: TOKENS * headSize }, () => 3 * random() - 1.5);
      return [name, new runtime.Tensor('float32', data, [1, TOKENS, headSize])];
    }),
  );
  const tokens = Object.keys(feeds).map((name) => graph.cast(graph.input(name, 'float32'), type));
  const lengths = [TOKENS - 1, TOKENS].map((length) => graph.constant('int32', [1], Int32Array.of(length)));
  const heads = { num_heads: 1, kv_num_heads: 1 };
  const result = graph.nodeWithOutputs('com.microsoft.GroupQueryAttention', [...tokens, '', '', ...lengths], 3, heads);
  graph.output('result', graph.cast(result(0), 'float32'));
  const session = await runtime.InferenceSession.create(graph.encode(), { ...sessionOptions(1), ...options });
  try {
    return floatsOf(await session.run(feeds), 'result');
  } finally {
    await session.release();
  }
}
