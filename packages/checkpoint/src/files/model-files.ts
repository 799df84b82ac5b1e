import { readFile, stat } from 'node:fs/promises';
import { type Host, isObject, type JsonObject, type ModelFiles, messageOf, TenonError } from '@tenon/core';
import { isHubId } from './cache-layout.ts';
import type { CacheOptions } from './cached-models.ts';
import { folderSource } from './folder-source.ts';
import { hubSource } from './hub-source.ts';

/** Where a model's files come from. `path` is called only with a name that `list` gave. */
export type FileSource = Pick<ModelFiles, 'list' | 'path'>;

/** Opens a folder if there is one of this name, and otherwise a model on the hub. */
export async function openModelFiles(
  id: string,
  options: CacheOptions & { revision?: string | undefined },
  host: Host,
): Promise<ModelFiles> {
  const source = await sourceOf(id, options, host);
  const pending = new Map<string, Promise<string>>();
  let listing: ReturnType<FileSource['list']> | undefined;

  function list() {
    listing ??= source.list().catch((error: unknown) => {
      listing = undefined;
      throw error;
    });
    return listing;
  }
  const has = async (name: string) => (await list()).some((file) => file.name === name);

  async function path(name: string): Promise<string> {
    if (!(await has(name))) throw new TenonError('model_not_found', `The model "${id}" has no file ${name}.`);
    const fetching = pending.get(name) ?? source.path(name).finally(() => pending.delete(name));
    pending.set(name, fetching);
    return fetching;
  }

  return { id, list, path, json: async (name) => ((await has(name)) ? readJson(await path(name)) : undefined) };
}

/** A model file's text. */
export async function readText(path: string): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
  } catch (cause) {
    throw new TenonError('damaged_file', `Cannot read ${path} as UTF-8 text: ${messageOf(cause)}.`, { cause });
  }
}

async function readJson(path: string): Promise<JsonObject> {
  const text = await readText(path);
  try {
    const value: unknown = parsePythonJson(text);
    if (!isObject(value)) throw new Error('it holds another kind of value');
    return value as JsonObject;
  } catch (cause) {
    throw new TenonError('damaged_file', `${path} is not a JSON object: ${messageOf(cause)}.`, {
      remedy: 'Mend the file, or fetch the model again.',
      cause,
    });
  }
}

/** Python writes `Infinity` and `NaN` into configs, as in Mamba's `time_step_limit`. */
function parsePythonJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const spelling: Record<string, string> = { Infinity: '1e999', NaN: 'null' };
    return JSON.parse(text.replace(/"(?:[^"\\]|\\.)*"?|Infinity|NaN/g, (found) => spelling[found] ?? found));
  }
}

async function sourceOf(id: string, options: Parameters<typeof openModelFiles>[1], host: Host): Promise<FileSource> {
  const found = await stat(id).catch(() => undefined);
  if (found?.isDirectory()) {
    if (options.revision === undefined) return folderSource(id);
    throw new TenonError('invalid_config', `"${id}" is a folder, which has no revisions.`, {
      remedy: 'Leave the revision out.',
    });
  }
  const [, repository = '', pinned] = /^([^@]*)(?:@(.+))?$/.exec(id) ?? [];
  if (found || !isHubId(repository)) {
    throw new TenonError('model_not_found', found ? `"${id}" is a file.` : `There is no folder "${id}".`, {
      remedy: "Name the folder that holds the model's config.json, or a hub id such as owner/name.",
    });
  }
  if (pinned && options.revision && pinned !== options.revision) {
    throw new TenonError('invalid_config', `"${id}" is also given the revision "${options.revision}".`, {
      remedy: 'Name one revision.',
    });
  }
  return hubSource({ repository, revision: pinned ?? options.revision ?? 'main', cacheDir: options.cacheDir }, host);
}
