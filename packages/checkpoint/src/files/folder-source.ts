import { open, readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { type ModelFile, messageOf, TenonError } from '@tenon/core';
import type { FileSource } from './model-files.ts';

/** Exports nest their files a few folders deep. The limit also ends a cycle of links. */
const MAX_DEPTH = 3;

/** The files in a folder, or only some of them. */
export function folderSource(folder: string, only?: readonly string[]): FileSource {
  const root = resolve(folder);
  return {
    list: () => (only ? listEntries(root, only, MAX_DEPTH) : listFolder(root)),
    path: async (name) => join(root, name),
    read: (name, offset, length) => readRange(join(root, name), offset, length),
  };
}

/** One file, under another name. */
export function loneFile(path: string, name: string): Pick<FileSource, 'list' | 'path'> {
  const { list } = folderSource(dirname(path), [basename(path)]);
  return { list: async () => (await list()).map((file) => ({ ...file, name })), path: async () => resolve(path) };
}

/** Part of a file, or as much of it as there is. */
export async function readRange(path: string, offset: number, length: number): Promise<Buffer> {
  try {
    const file = await open(path);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, offset).finally(() => file.close());
    return buffer.subarray(0, bytesRead);
  } catch (cause) {
    throw new TenonError('damaged_file', `Cannot read ${path}: ${messageOf(cause)}.`, { cause });
  }
}

/** Lists files through links, leaving out hidden entries, broken links and folders that cannot be read. */
export async function listFolder(folder: string, depth = 0): Promise<ModelFile[]> {
  const names = await readdir(folder).catch(() => []);
  return listEntries(folder, names.filter((name) => !name.startsWith('.')).sort(), depth);
}

async function listEntries(folder: string, names: readonly string[], depth: number): Promise<ModelFile[]> {
  const entries = names.map(async (name): Promise<ModelFile[]> => {
    const found = await stat(join(folder, name)).catch(() => undefined);
    if (found?.isFile()) return [{ name, size: found.size, version: `${found.size}-${found.mtimeMs}-${found.ino}` }];
    if (!found?.isDirectory() || depth === MAX_DEPTH) return [];
    const inner = await listFolder(join(folder, name), depth + 1);
    return inner.map((file) => ({ ...file, name: `${name}/${file.name}` }));
  });
  return (await Promise.all(entries)).flat();
}
