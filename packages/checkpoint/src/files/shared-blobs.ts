// `huggingface_hub` keeps a large file once for the whole cache, at `blobs/<ab>/<abcd...>` beside the models' folders.
// The entry in a model's own `blobs` is then a link to it.
import { readdir, readFile, readlink, rm } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { isObject } from '@tenon/core/internal';

const MARKER = '.huggingface-shared-blobs';
const LAYOUT_VERSION = '1';
const ENTRY = /^([0-9a-f]{2})[\\/]\1[0-9a-f]{62}$/;

/** The shared files that the repository in this folder links to. Throws if its links cannot be read. */
export async function sharedBlobsOf(folder: string): Promise<string[]> {
  const [own, store] = [join(folder, 'blobs'), join(dirname(folder), 'blobs')];
  if ((await readFile(join(store, MARKER), 'utf8').catch(() => '')).trim() !== LAYOUT_VERSION) return [];
  const entries = await readdir(own, { withFileTypes: true }).catch((error: unknown) => {
    if (isObject(error) && (error.code === 'ENOENT' || error.code === 'ENOTDIR')) return [];
    throw error;
  });
  const links = entries.filter((entry) => entry.isSymbolicLink());
  const targets = await Promise.all(links.map(async ({ name }) => resolve(own, await readlink(join(own, name)))));
  return [...new Set(targets)].filter((target) => ENTRY.test(relative(store, target)));
}

/** Deletes those of these shared files that no model, data set or space links to. In doubt, all of them stay. */
export async function sweepSharedBlobs(root: string, blobs: readonly string[]): Promise<void> {
  if (blobs.length === 0) return;
  const repositories = (await readdir(root)).filter((name) => name.includes('--'));
  const linked = await Promise.all(repositories.map((name) => sharedBlobsOf(join(root, name)))).catch(() => [blobs]);
  const inUse = new Set(linked.flat());
  for (const blob of blobs.filter((path) => !inUse.has(path))) {
    await rm(blob, { force: true });
    await rm(`${blob}.refs`, { force: true });
  }
}
