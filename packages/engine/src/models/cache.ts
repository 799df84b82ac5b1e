import { createHash } from 'node:crypto';
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Checkpoint } from '../sources/checkpoint.ts';
import { FORMATS, type WeightFormat } from '../weights/formats/table.ts';
import { MANIFEST_FILE, WEIGHTS_FILE } from '../weights/manifest.ts';
import { writing } from '../weights/preparing/writing.ts';

const ENTRY_NAME = new RegExp(`^(?:${Object.keys(FORMATS).join('|')})-[0-9a-f]{16}(?:\\.partial)?$`);
/** Raised only if what is in users' caches must be prepared again. */
const CACHE_VERSION = 2;

/** Where prepared weights are kept. */
export interface PreparedCacheOptions {
  /** The default is `TENON_CACHE`, or `tenon` in `XDG_CACHE_HOME`, or `~/.cache/tenon`. */
  cacheDir?: string | undefined;
}

/** One model's weights in the cache, in one format. */
export interface PreparedModel {
  /** The hub id or the folder that they were first prepared from, or the entry's own name if that cannot be read. */
  id: string;
  weights: WeightFormat;
  folder: string;
  /** In bytes. */
  size: number;
}

/** The folder for a checkpoint's weights. Its name changes with the checkpoint. */
export function cacheFolder(
  { config, shards }: Checkpoint,
  weights: WeightFormat,
  options: PreparedCacheOptions,
): string {
  const identity = JSON.stringify([
    CACHE_VERSION,
    config,
    shards.map(({ name, size, version }) => [name, size, version]),
  ]);
  const digest = createHash('sha256').update(identity).digest('hex').slice(0, 16);
  return join(cacheRoot(options), `${weights}-${digest}`);
}

/** Lists the prepared weights in the cache, with those that are unfinished, damaged or of another version. */
export async function listPreparedModels(options: PreparedCacheOptions = {}): Promise<PreparedModel[]> {
  const root = cacheRoot(options);
  const names = (await readdir(root).catch(() => [])).filter((name) => ENTRY_NAME.test(name));
  return Promise.all(
    names.map(async (name) => {
      const folder = join(root, name);
      const model: unknown = await readFile(join(folder, MANIFEST_FILE), 'utf8')
        .then((text) => JSON.parse(text).model)
        .catch(() => undefined);
      const { size } = await stat(join(folder, WEIGHTS_FILE)).catch(() => ({ size: 0 }));
      const weights = name.slice(0, name.indexOf('-')) as WeightFormat;
      return { id: typeof model === 'string' ? model : name, weights, folder, size };
    }),
  );
}

/** Removes a model's prepared weights, in every format and revision. Says whether there were any. */
export async function removePreparedModel(id: string, options: PreparedCacheOptions = {}): Promise<boolean> {
  const found = (await listPreparedModels(options)).filter((model) => `${model.id}@`.startsWith(`${id}@`));
  for (const { folder } of found) await writing(folder, rm(folder, { recursive: true, force: true }));
  return found.length > 0;
}

export function cacheRoot({ cacheDir }: PreparedCacheOptions): string {
  const { TENON_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(cacheDir || TENON_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'tenon'));
}
