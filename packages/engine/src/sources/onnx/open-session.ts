import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, TenonError } from '@tenon/core';
import type { InferenceSession } from 'onnxruntime-node';
import { type OnnxRuntime, sessionOptions } from '../../devices/onnx-runtime.ts';
import { GraphBuilder } from '../../graph/graph-builder.ts';
import { resolveExternalData } from './external-data.ts';
import { decodeOnnx, encodeOnnx } from './model.ts';
import { makeWeightsUnsigned } from './unsigned-weights.ts';

const PROBE_WIDTH = 64;
/** A step of one token and a pass of several take different kernels. */
const PROBE_ROWS = [1, 8];

/** Loads an export's graph, changed where this processor would compute it wrongly. */
export async function openExportSession(
  runtime: OnnxRuntime,
  path: string,
  threads: number,
): Promise<InferenceSession> {
  const saturates = await signedProductsSaturate(runtime);
  try {
    const model = decodeOnnx(await readFile(path));
    const corrected = saturates && makeWeightsUnsigned(model);
    const folder = resolveExternalData(model, dirname(path));
    if (!corrected && !folder) return await runtime.InferenceSession.create(path, sessionOptions(threads));
    const settings = folder ? { model_external_initializers_file_folder_path: folder } : {};
    return await runtime.InferenceSession.create(encodeOnnx(model), sessionOptions(threads, settings));
  } catch (cause) {
    throw new TenonError('damaged_file', `ONNX Runtime cannot load ${path}: ${messageOf(cause).trim()}`, {
      remedy: 'Fetch the model again, or export it for the CPU.',
    });
  }
}

/** Some processors, such as x86 without VNNI, clip each pair of unsigned-by-signed products to 16 bits. */
async function signedProductsSaturate({ InferenceSession, Tensor }: OnnxRuntime): Promise<boolean> {
  const graph = new GraphBuilder();
  const weights = graph.constant('int8', [PROBE_WIDTH, PROBE_WIDTH], new Int8Array(PROBE_WIDTH ** 2).fill(127));
  const sums = graph.node('MatMulInteger', [graph.input('bytes', 'uint8'), weights]);
  graph.output('sums', graph.node('Cast', [sums], { to: 1 }));
  const session = await InferenceSession.create(graph.encode(), sessionOptions(1));
  try {
    for (const rows of PROBE_ROWS) {
      const bytes = new Tensor(new Uint8Array(rows * PROBE_WIDTH).fill(255), [rows, PROBE_WIDTH]);
      if ((await session.run({ bytes })).sums?.data[0] !== PROBE_WIDTH * 255 * 127) return true;
    }
    return false;
  } finally {
    await session.release();
  }
}
