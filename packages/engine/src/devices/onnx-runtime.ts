import { messageOf, TenonError } from '@tenon/core';
import type { InferenceSession, Tensor } from 'onnxruntime-node';

export type OnnxRuntime = typeof import('onnxruntime-node');

const FATAL_ONLY = 4;

/** The runtime is an optional dependency, so it is loaded only once a model is. */
export async function loadOnnxRuntime(): Promise<OnnxRuntime> {
  try {
    return await import('onnxruntime-node');
  } catch (cause) {
    throw new TenonError('engine_unavailable', `ONNX Runtime could not be loaded: ${messageOf(cause)}.`, {
      remedy: 'Install it with `ONNXRUNTIME_NODE_INSTALL=skip npm install onnxruntime-node@1.31.1`.',
      cause,
    });
  }
}

/** What every session has in common. `settings` are the runtime's own `session.*` keys. */
export function sessionOptions(
  threads: number,
  settings: Record<string, string> = {},
): InferenceSession.SessionOptions {
  return {
    intraOpNumThreads: threads,
    // Failures arrive as exceptions, so the runtime's own log stays off stderr.
    logSeverityLevel: FATAL_ONLY,
    // Hardly two passes have the same shapes, and a pattern would be kept for each.
    enableMemPattern: false,
    // The softmax of a masked score is a denormal number, which x86 is slow to compute with.
    extra: { session: { set_denormal_as_zero: '1', ...settings } },
  };
}

export function profiling(prefix: string | undefined): InferenceSession.SessionOptions {
  return prefix ? { enableProfiling: true, profileFilePrefix: prefix } : {};
}

export function bytesIn(tensor: Tensor): Uint8Array {
  const { buffer, byteOffset, byteLength } = tensor.data as ArrayBufferView;
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export function floatsOf(outputs: Readonly<Record<string, Tensor>>, name: string): Float32Array {
  const data = outputs[name]?.data;
  if (data instanceof Float32Array) return data;
  throw new TenonError('engine_failed', `The model gave no float32 output named ${name}.`);
}
