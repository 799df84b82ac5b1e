import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ModelFiles } from '@tenon/core';
import { afterAll } from 'vitest';
import { describeArchitecture } from '../src/architectures/describe.ts';
import { openDecoder } from '../src/decoders/built-decoder.ts';
import { preparedIn } from '../src/models/cache-entry.ts';
import { readShards } from '../src/sources/safetensors.ts';
import { recipesOf } from '../src/weights/plan.ts';
import { openWeights } from '../src/weights/prepared.ts';
import { createHand } from '../src/weights/preparing/hand.ts';
import { prepareWeights } from '../src/weights/preparing/prepare.ts';
import { TINY_CONFIGS } from './tiny-configs.ts';

const root = mkdtempSync(join(tmpdir(), 'tenon-engine-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

const hand = createHand();

export const scratch = () => mkdtempSync(join(root, 'folder-'));

/** A safetensors file from its header and its data. */
export function safetensors(header, data = Buffer.alloc(0)) {
  const text = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer), text, data]);
}

/** Writes a checkpoint of seeded random weights. `edit` may change its tensors, by name, before they are saved. */
export function tinyCheckpoint(config = TINY_CONFIGS.llama, edit = (_tensors) => {}) {
  let state = 1;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2 ** 30 - 1;
  };
  const tensors = {};
  for (const { tensor, shape } of recipesOf(describeArchitecture(config))) {
    const [rows, columns] = shape;
    const centre = /norm|scala?[er]/.test(tensor) ? 1 : tensor.endsWith('A_log') ? -3 : 0;
    const draw = columns ? () => random() * Math.sqrt(3 / columns) : () => centre + random() / 4;
    tensors[`model.${tensor}`] ??= { shape, values: Float32Array.from({ length: rows * (columns ?? 1) }, draw) };
  }
  edit(tensors);

  const header = {};
  let offset = 0;
  const data = Object.entries(tensors).map(([name, { shape, values, dtype = 'F32' }]) => {
    header[name] = { dtype, shape, data_offsets: [offset, offset + values.byteLength] };
    offset += values.byteLength;
    return Buffer.from(values.buffer);
  });
  const folder = scratch();
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  writeFileSync(join(folder, 'model.safetensors'), safetensors(header, Buffer.concat(data)));
  return folder;
}

/** Prepares a checkpoint in this thread. */
export async function prepare(checkpoint, weights = 'float32', folder = scratch()) {
  mkdirSync(folder, { recursive: true });
  const config = JSON.parse(readFileSync(join(checkpoint, 'config.json'), 'utf8'));
  const tensors = readShards([join(checkpoint, 'model.safetensors')]);
  await prepareWeights({ model: checkpoint, config, tensors, weights, folder }, [hand], () => {});
  return preparedIn(folder);
}

/** A model in this thread, with the methods of a `Forward`. */
export async function tinyDecoder(config, weights = 'float32', placement = {}) {
  const decoder = await openDecoder(await openWeights(await prepare(tinyCheckpoint(config), weights)), 1, placement);
  return Object.assign(decoder, decoder.facts);
}

export function filesIn(folder): ModelFiles {
  const list = () =>
    readdirSync(folder, { recursive: true }).map((name) => {
      const { size, mtimeMs } = statSync(join(folder, name));
      return { name: name.replaceAll('\\', '/'), size, version: String(mtimeMs) };
    });
  const has = (name) => list().some((file) => file.name === name);
  return {
    id: folder,
    list: async () => list(),
    path: async (name) => join(folder, name),
    json: async (name) => (has(name) ? JSON.parse(readFileSync(join(folder, name), 'utf8')) : undefined),
  };
}
