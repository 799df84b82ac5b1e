import { createHash } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Host, type JsonObject, type ModelFile, type ModelFiles, TenonError } from '@tenon/core';
import { writeWhole, writing } from './disk.ts';

/** A file, and the model that has it. */
export interface Borrowed {
  file: ModelFile;
  from: ModelFiles;
}

export function noSuchFile(id: string, name: string): TenonError {
  return new TenonError('model_not_found', `The model "${id}" has no file ${name}.`);
}

/**
 * A model of others' files, and of JSON files that are made from them when asked for. A made file is listed with the
 * size 0. It reaches the disk only if its path is wanted, and stays there for as long as the host does.
 */
export function withMadeFiles(
  id: string,
  borrowed: readonly Borrowed[],
  makers: Record<string, () => object | Promise<object>>,
  host: Host,
): ModelFiles {
  const owners = new Map(borrowed.map(({ file, from }) => [file.name, from]));
  const made = new Map(Object.entries(makers));
  const version = createHash('sha256')
    .update(borrowed.map(({ file }) => file.version).join())
    .digest('hex');
  const listed = [...borrowed.map(({ file }) => file), ...[...made.keys()].map((name) => ({ name, size: 0, version }))];
  let folder: Promise<string> | undefined;
  host.onDispose(async () => {
    const path = await folder?.catch(() => undefined);
    if (path) await rm(path, { recursive: true, force: true });
  });

  return {
    id,
    list: async () => listed,
    json: async (name) => (await (made.get(name)?.() ?? owners.get(name)?.json(name))) as JsonObject | undefined,
    async path(name) {
      const [make, owner] = [made.get(name), owners.get(name)];
      if (owner) return owner.path(name);
      if (!make) throw noSuchFile(id, name);
      const text = JSON.stringify(await make());
      folder ??= writing(tmpdir(), () => mkdtemp(join(tmpdir(), 'tenon-')));
      const path = join(await folder, name);
      await writeWhole(path, text);
      return path;
    },
  };
}
