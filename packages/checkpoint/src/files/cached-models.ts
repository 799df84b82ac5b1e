import { lstat, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheLayout, cacheRoot, isHubId, repositoryOf } from './cache-layout.ts';
import { writing } from './disk.ts';

/** Where hub models are kept. */
export interface CacheOptions {
  /** The default is `HF_HUB_CACHE`, or `hub` in `HF_HOME`, or `~/.cache/huggingface/hub`. */
  cacheDir?: string | undefined;
}

/** A model in the hub cache, whichever program fetched it. */
export interface CachedModel {
  id: string;
  folder: string;
  /** Bytes on disk, over all revisions and with unfinished downloads. */
  size: number;
}

/** The models in the hub cache, in order of id. */
export async function listCachedModels(options: CacheOptions = {}): Promise<CachedModel[]> {
  const names = await readdir(cacheRoot(options.cacheDir)).catch(() => []);
  const ids = names.flatMap((name) => repositoryOf(name) ?? []).sort();
  return Promise.all(
    ids.map(async (id) => {
      const folder = cacheLayout(id, options.cacheDir).root;
      return { id, folder, size: await sizeOf(folder) };
    }),
  );
}

/** Deletes every revision of a model from the hub cache, which Python shares. Resolves to whether it was there. */
export async function removeCachedModel(id: string, options: CacheOptions = {}): Promise<boolean> {
  if (!isHubId(id)) return false;
  const folder = cacheLayout(id, options.cacheDir).root;
  if (!(await lstat(folder).catch(() => undefined))) return false;
  await writing(folder, () => rm(folder, { recursive: true, force: true }));
  return true;
}

async function sizeOf(path: string): Promise<number> {
  const found = await lstat(path).catch(() => undefined);
  if (!found?.isDirectory()) return found?.isFile() ? found.size : 0;
  const names = await readdir(path).catch(() => []);
  const sizes = await Promise.all(names.map((name) => sizeOf(join(path, name))));
  return sizes.reduce((sum, size) => sum + size, 0);
}
