import { isObject, type ModelFile, type ModelFiles, TenonError } from '@tenon/core';
import { describeArchitecture } from '../architectures/describe.ts';
import { damaged } from '../weights/safetensors.ts';

const SINGLE_FILE = 'model.safetensors';
const INDEX_FILE = 'model.safetensors.index.json';

/** A checkpoint that the builder can run. Its shards have not been fetched. */
export interface Checkpoint {
  config: Record<string, unknown>;
  shards: ModelFile[];
}

function hasCheckpoint(listed: readonly ModelFile[]): boolean {
  return listed.some(({ name }) => name === SINGLE_FILE || name === INDEX_FILE);
}

/** Refuses a model that cannot be built before any of its weights are downloaded. */
export async function findCheckpoint(files: ModelFiles): Promise<Checkpoint> {
  const listed = await files.list();
  const config = await files.json('config.json');
  if (!config || !hasCheckpoint(listed)) {
    throw new TenonError('unsupported_model', `${files.id} has no ${config ? SINGLE_FILE : 'config.json'}.`, {
      remedy: 'The embedded engine runs safetensors checkpoints and ONNX exports. For GGUF, use a remote engine.',
    });
  }
  describeArchitecture(config);

  const single = listed.find(({ name }) => name === SINGLE_FILE);
  if (single) return { config, shards: [single] };
  const homes = (await files.json(INDEX_FILE))?.weight_map;
  if (!isObject(homes)) throw damaged(INDEX_FILE, 'it has no weight_map');
  const shards = [...new Set(Object.values(homes))].map((home) => {
    const shard = listed.find(({ name }) => name === home);
    if (!shard) throw damaged(INDEX_FILE, `it names ${JSON.stringify(home)}, which ${files.id} does not have`);
    return shard;
  });
  return { config, shards };
}
