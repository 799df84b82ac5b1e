import { type ModelFiles, messageOf, TenonError } from '@tenon/core';
import type { InferenceSession } from 'onnxruntime-node';
import type { Pooling } from './recipe.ts';

const USUAL_FILES = ['onnx/model.onnx', 'model.onnx'];
const OUTPUTS = ['last_hidden_state', 'token_embeddings'];
const FATAL_ONLY = 4;

/** An encoder's graph, from token ids to one vector of length 1 for each text. */
export interface EncoderGraph {
  run(texts: readonly (readonly number[])[]): Promise<Float32Array[]>;
  release(): Promise<void>;
}

export async function openEncoderGraph(
  files: ModelFiles,
  { onnxFile, threads, pooling }: { onnxFile?: string | undefined; threads: number; pooling: Pooling },
): Promise<EncoderGraph> {
  const names = (await files.list()).map(({ name }) => name);
  const name = onnxFile ?? USUAL_FILES.find((usual) => names.includes(usual));
  if (name === undefined) {
    throw new TenonError('model_not_found', `${files.id} has no ${USUAL_FILES.join(' or ')}.`, {
      remedy: 'Name an ONNX export, such as Xenova/all-MiniLM-L6-v2, or its file with onnxFile.',
    });
  }
  const { InferenceSession, Tensor } = await loadOnnxRuntime();
  const unusable = (problem: string, cause?: unknown) =>
    new TenonError('unsupported', `${name} of ${files.id} cannot be used for embeddings: ${problem}.`, { cause });
  const session: InferenceSession = await InferenceSession.create(await files.path(name), {
    intraOpNumThreads: threads,
    logSeverityLevel: FATAL_ONLY,
    enableMemPattern: false,
    // Threads that spin after a batch would take the cores from the language model, whose turn is next.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  }).catch((cause: unknown) => Promise.reject(unusable(messageOf(cause), cause)));
  const output = OUTPUTS.find((each) => session.outputNames.includes(each));
  const stranger = session.inputNames.find((input) => !Object.hasOwn(INPUTS, input));
  if (!output || stranger) {
    await session.release();
    throw unusable(stranger ? `it takes the input ${stranger}` : `it has no output ${OUTPUTS[0]}`);
  }

  return {
    async run(texts) {
      const width = Math.max(...texts.map(({ length }) => length));
      const feeds = session.inputNames.map((input) => {
        const values = texts.flatMap((ids) =>
          Array.from({ length: width }, (_, place) => INPUTS[input]?.(ids[place]) ?? 0),
        );
        return [input, new Tensor('int64', BigInt64Array.from(values, BigInt), [texts.length, width])];
      });
      const states = (await session.run(Object.fromEntries(feeds), [output]))[output]?.data;
      if (!(states instanceof Float32Array)) throw unusable('its output is not float32');
      const size = states.length / texts.length / width;
      return texts.map(({ length }, row) =>
        unitSum(states.subarray(row * width * size, (row * width + (pooling === 'cls' ? 1 : length)) * size), size),
      );
    },
    release: () => session.release(),
  };
}

/** Each input's value at a place, where padding has no id. */
const INPUTS: Record<string, (id: number | undefined) => number> = {
  input_ids: (id) => id ?? 0,
  attention_mask: (id) => Number(id !== undefined),
  token_type_ids: () => 0,
};

/** The sum of some vectors, scaled to length 1, which is also where their mean points. */
function unitSum(vectors: Float32Array, size: number): Float32Array {
  const sum = new Float64Array(size);
  for (let index = 0; index < vectors.length; index++) {
    sum[index % size] = (sum[index % size] as number) + (vectors[index] as number);
  }
  const length = Math.hypot(...sum) || 1;
  return Float32Array.from(sum, (value) => value / length);
}

/** The runtime is an optional dependency, so it is loaded only once a model is. */
async function loadOnnxRuntime() {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  return import('onnxruntime-node').catch((cause: unknown) => {
    throw new TenonError('engine_unavailable', `ONNX Runtime could not be loaded: ${messageOf(cause)}.`, {
      remedy: 'Install it with `ONNXRUNTIME_NODE_INSTALL=skip npm install onnxruntime-node@1.31.1`.',
      cause,
    });
  });
}
