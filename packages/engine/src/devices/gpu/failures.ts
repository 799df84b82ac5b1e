import { messageOf, TenonError } from '@tenon/core';

/** Throws what the runtime threw as an error with a remedy. */
export function explainFailure(cause: unknown): never {
  const reason = messageOf(cause);
  if (/No supported adapters|backend not found|Failed to get a WebGPU adapter/i.test(reason)) {
    throw new TenonError('engine_unavailable', 'No GPU adapter was found.', {
      remedy: "Install the GPU's driver (on Linux, its Vulkan driver), or use --device cpu.",
      cause,
    });
  }
  const isFull = /out.?of.?(device.)?memory|Invalid Buffer|exceeds the max|Too many storage buffers/i.test(reason);
  throw new TenonError('engine_failed', `The GPU ${isFull ? 'has too little memory' : 'failed'}: ${reason}`, {
    remedy: isFull ? 'Use --weights int4, a shorter context, or --device cpu.' : 'Try again, or use --device cpu.',
    cause,
  });
}
