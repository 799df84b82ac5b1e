import { lstat, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { checkOptions, type KnownOptions } from '@tenon/core';
import { cacheLayout, isHubId, repositoryOf } from './cache-layout.ts';
import { writing } from './disk.ts';
import { cacheRoot } from './hub-environment.ts';
import { sharedBlobsOf, sweepSharedBlobs } from './shared-blobs.ts';

/** Where hub models are kept. */
export interface CacheOptions {
  /** The default is `HF_HUB_CACHE`, or `hub` in `HF_HOME`, or `~/.cache/huggingface/hub`. */
  cacheDir?: string | undefined;
}

const KNOWN: KnownOptions<CacheOptions> = { cacheDir: 'string' };

/** A model in the hub cache, whichever program fetched it. */
export interface CachedModel {
  id: string;
  folder: string;
  /** Bytes on disk, over all revisions and with unfinished downloads. A file that two models share counts for both. */
  size: number;
}

/** The models in the hub cache, in order of id. */
export async function listCachedModels(options: CacheOptions = {}): Promise<CachedModel[]> {
  checkOptions('listCachedModels()', options, KNOWN);
  const names = await readdir(cacheRoot(options.cacheDir)).catch(() => []);
  const ids = names.flatMap((name) => repositoryOf(name) ?? []).sort();
  return Promise.all(
    ids.map(async (id) => {
      const folder = cacheLayout(id, options.cacheDir).root;
      const shared = await sharedBlobsOf(folder).catch(() => []);
      return { id, folder, size: await sizeOfAll([folder, ...shared]) };
    }),
  );
}

/** Deletes every revision of a model from the hub cache, which Python shares. Resolves to whether it was there. */
export async function removeCachedModel(id: string, options: CacheOptions = {}): Promise<boolean> {
  checkOptions('removeCachedModel()', options, KNOWN);
  if (!isHubId(id)) return false;
  const folder = cacheLayout(id, options.cacheDir).root;
  if (!(await lstat(folder).catch(() => undefined))) return false;
  await writing(folder, async () => {
    const shared = await sharedBlobsOf(folder);
    await rm(folder, { recursive: true, force: true });
    await sweepSharedBlobs(cacheRoot(options.cacheDir), shared);
  });
  return true;
}

async function sizeOf(path: string): Promise<number> {
  const found = await lstat(path).catch(() => undefined);
  if (!found?.isDirectory()) return found?.isFile() ? found.size : 0;
  const names = await readdir(path).catch(() => []);
  return sizeOfAll(names.map((name) => join(path, name)));
}

async function sizeOfAll(paths: string[]): Promise<number> {
  return (await Promise.all(paths.map(sizeOf))).reduce((sum, size) => sum + size, 0);
}
