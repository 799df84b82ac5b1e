import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { ModelFile } from '@tenon/core';
import type { FileSource } from './model-files.ts';

/** Exports nest their files a few folders deep. The limit also ends a cycle of links. */
const MAX_DEPTH = 3;

/** The files in a folder. */
export function folderSource(folder: string): FileSource {
  const root = resolve(folder);
  return { list: () => listFolder(root), path: async (name) => join(root, name) };
}

/** Lists files through links, leaving out hidden entries, broken links and folders that cannot be read. */
export async function listFolder(folder: string, depth = 0): Promise<ModelFile[]> {
  const names = await readdir(folder).catch(() => []);
  const entries = names.sort().map(async (name): Promise<ModelFile[]> => {
    const found = name.startsWith('.') ? undefined : await stat(join(folder, name)).catch(() => undefined);
    if (found?.isFile()) return [{ name, size: found.size, version: `${found.size}-${found.mtimeMs}-${found.ino}` }];
    if (!found?.isDirectory() || depth === MAX_DEPTH) return [];
    const inner = await listFolder(join(folder, name), depth + 1);
    return inner.map((file) => ({ ...file, name: `${name}/${file.name}` }));
  });
  return (await Promise.all(entries)).flat();
}
