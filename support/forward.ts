import { checkpoint } from '@tenon/checkpoint';
import { createHost, MODEL_FILES, type PluginHost } from '@tenon/core';
import type { ChoiceOptions } from '../packages/engine/src/choosing/choose-device.ts';
import type { Forward } from '../packages/engine/src/forward.ts';
import { openForward } from '../packages/engine/src/open-forward.ts';

/** Runs `work` on a model's forward pass, with no scheduler above it. */
export async function withForward<T>(
  model: string,
  options: ChoiceOptions,
  work: (forward: Forward, host: PluginHost) => Promise<T>,
): Promise<T> {
  const host = createHost({ plugins: [checkpoint(model)] });
  try {
    const forward = await openForward(await host.get(MODEL_FILES), { device: 'cpu', ...options });
    return await work(forward, host).finally(() => forward.close());
  } finally {
    await host.dispose();
  }
}
