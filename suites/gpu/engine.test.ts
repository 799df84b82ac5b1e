import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { engineReply } from '@tenon/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { chooseDevice } from '../../packages/engine/src/choosing/choose-device.ts';
import { GpuStore } from '../../packages/engine/src/devices/gpu/gpu-store.ts';
import { EmbeddedEngine } from '../../packages/engine/src/embedded-engine.ts';
import { openForward, reopener } from '../../packages/engine/src/open-forward.ts';
import { layoutOf } from '../../packages/engine/src/state/layout.ts';
import { WorkerClient } from '../../packages/engine/src/worker/client.ts';
import { filesIn, prepare, scratch, tinyCheckpoint, tinyDecoder } from '../../packages/engine/test/tiny-checkpoint.ts';
import { TINY_CONFIGS } from '../../packages/engine/test/tiny-configs.ts';
import { request, tokenizer } from '../../packages/engine/test/toy-model.ts';
import { useGpu } from '../../support/needs.ts';

useGpu();
const config = { ...TINY_CONFIGS.llama, vocab_size: tokenizer.vocabulary.size };
const files = filesIn(tinyCheckpoint(config));
const open = (more) => openForward(files, { device: 'gpu', weights: 'float32', cacheDir: scratch(), ...more });

test('a cache that the device cannot hold fails its request, and the next one is served', async () => {
  async function open() {
    const decoder = await tinyDecoder({ ...config, num_key_value_heads: 4, head_dim: 128 }, 'float32', {
      device: 'gpu',
    });
    return { ...decoder, ...layoutOf(decoder.facts.states) };
  }
  const engine = await EmbeddedEngine.start({ open, tokenizer });
  onTestFinished(() => engine.close());
  const reply = (prompt) => engineReply(engine, request(prompt, { maxTokens: 4, stopIds: [] }));
  const { ids } = await reply('abc');
  const { claim } = GpuStore.prototype;
  vi.spyOn(GpuStore.prototype, 'claim').mockImplementationOnce(function () {
    return claim.call(this, 2 ** 22);
  });
  await expect(reply('def')).rejects.toMatchObject({
    code: 'engine_failed',
    message: expect.stringContaining('The GPU has too little memory'),
  });
  expect((await reply('abc')).ids).toEqual(ids);
});

test('cancelling and disposing in the middle of a pass end only the request', async () => {
  const engine = await EmbeddedEngine.start({ open, tokenizer });
  const long = request('abc '.repeat(400), { stopIds: [] });
  const controller = new AbortController();
  const [cancelled, disposed] = [controller.signal, new AbortController().signal].map((signal) =>
    engine.generate(long, signal),
  );
  await Promise.all([cancelled.next(), disposed.next()]);
  controller.abort(new Error('Enough.'));
  await expect(cancelled.next()).rejects.toThrow('Enough.');
  await Promise.all([expect(disposed.next()).rejects.toMatchObject({ code: 'disposed' }), engine.close()]);
});

test('under auto, a GPU that has failed is left for the CPU', async () => {
  const warnings = [];
  const reopen = reopener(files, { weights: 'float32', cacheDir: scratch(), warn: ({ code }) => warnings.push(code) });
  // Lavapipe is never taken unasked, so the first one only claims to be on it.
  await Object.assign(await reopen(), { device: 'gpu' }).close();
  const second = await reopen();
  await second.close();
  expect([second.device, warnings]).toEqual(['cpu', ['gpu_unavailable']]);
});

describe('the choice of a device', async () => {
  const source = await prepare(tinyCheckpoint(config), 'int8');
  const adapter = { device: 'gpu', reason: '' };

  /** Stands for a model whose logits on the GPU are off by `fault`, and whose CPU takes `cpuMs` for a pass. */
  function model(fault, cpuMs = 0) {
    const opened = [];
    const open = async (placement) => {
      opened.push(placement);
      const isCpu = placement.device === 'cpu';
      async function pass([{ rows }]) {
        await new Promise((resolve) => setTimeout(resolve, isCpu ? cpuMs : 30 - cpuMs));
        const off = isCpu ? 0 : fault(placement);
        return [Float32Array.from({ length: rows * 8 }, (_, index) => (index % 8 ? 0 : off))];
      }
      return { vocabularySize: 8, contextLength: 999, pass, close: async () => {} };
    };
    return { open, opened };
  }

  test('float32 attention is taken where float16 is wrong, and the verdict is remembered', async () => {
    const { open, opened } = model(({ stateType }) => (stateType === 'float16' ? Number.NaN : 0), 30);
    const cacheDir = scratch();
    const choose = () => chooseDevice(source, adapter, open, { cacheDir });
    expect(await choose()).toMatchObject({ device: 'gpu', stateType: 'float32' });
    expect(await choose()).toMatchObject({ device: 'gpu', stateType: 'float32' });
    expect(opened).toHaveLength(3);

    const path = join(cacheDir, 'devices', readdirSync(join(cacheDir, 'devices'))[0]);
    writeFileSync(path, readFileSync(path).subarray(0, 9));
    expect(await choose()).toMatchObject({ device: 'gpu' });
    expect(opened).toHaveLength(6);
  });

  test('a GPU that is wrong is left under auto and refused under gpu, and one that is slow is left', async () => {
    const choose = ({ open }, device) => chooseDevice(source, adapter, open, { cacheDir: scratch(), device });
    const wrong = model(() => 3, 30);
    expect(await choose(wrong, 'auto')).toMatchObject({ device: 'cpu', reason: expect.stringContaining('differ') });
    await expect(choose(wrong, 'gpu')).rejects.toThrow("differ from the CPU's");
    expect(
      await choose(
        model(() => 0),
        'auto',
      ),
    ).toMatchObject({ device: 'cpu', reason: expect.stringContaining('only') });
  });

  test('the trial of an adapter gives a ratio', async () => {
    const worker = new WorkerClient(undefined);
    expect(await worker.call('tryAdapter', 1).finally(() => worker.close())).toBeGreaterThan(0);
  });
});
