import { readFile, stat } from 'node:fs/promises';
import { type Host, type JsonObject, type ModelFile, type ModelFiles, messageOf, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { chooseGguf, holdsOnlyGguf } from '../gguf/choose.ts';
import { ggufFiles } from '../gguf/gguf-files.ts';
import { fromTekken, TEKKEN_FILE, TEKKEN_NAMES } from '../tokenizer/tekken.ts';
import { loneFile } from './folder-source.ts';
import { noSuchFile, withMadeFiles } from './made-files.ts';
import { type ModelOptions, resolveName } from './model-name.ts';
import { withTokenizer } from './other-tokenizer.ts';

/** Where a model's files come from. `path` and `read` are called only with a name that `list` gave. */
export interface FileSource extends Pick<ModelFiles, 'list' | 'path'> {
  /** Part of a file, without fetching the rest. */
  read(name: string, offset: number, length: number): Promise<Buffer>;
}

/** A model's files, with those of another tokenizer if one is named. Nothing is fetched before the first call. */
export async function openModelFiles(
  id: string,
  options: ModelOptions & { tokenizer?: string | undefined },
  host: Host,
): Promise<ModelFiles> {
  const { tokenizer, cacheDir } = options;
  if (tokenizer === undefined) return openNamed(id, options, host);
  const isJson = /\.json$/i.test(tokenizer) && (await stat(tokenizer).catch(() => undefined))?.isFile();
  const lone = isJson ? filesOf(tokenizer, loneFile(tokenizer, 'tokenizer.json')) : undefined;
  if (tokenizer === id) return lone ?? openNamed(id, options, host);
  const model = await openNamed(id, options, host);
  const other = lone ?? (await openNamed(tokenizer, { cacheDir }, host));
  return deferred(id, () => withTokenizer(model, other, host));
}

async function openNamed(id: string, options: ModelOptions, host: Host): Promise<ModelFiles> {
  const { source, gguf } = await resolveName(id, options, host);
  const files = filesOf(id, source);
  return deferred(id, async () => {
    const listed = await files.list();
    if (gguf === undefined && !holdsOnlyGguf(listed)) return withTekken(files, listed, host);
    return ggufFiles(files, source, chooseGguf(id, listed, gguf), host);
  });
}

/** Where Mistral's own file is the only tokenizer, the usual files are made from it. */
function withTekken(files: ModelFiles, listed: readonly ModelFile[], host: Host): ModelFiles {
  const has = (name: string) => listed.some((file) => file.name === name);
  if (has('tokenizer.json') || !has(TEKKEN_FILE)) return files;
  const made = {
    'tokenizer.json': async () => fromTekken(files.id, (await files.json(TEKKEN_FILE)) ?? {}),
    ...(!has('tokenizer_config.json') && { 'tokenizer_config.json': () => TEKKEN_NAMES }),
  };
  return withMadeFiles(
    files.id,
    listed.map((file) => ({ file, from: files })),
    made,
    host,
  );
}

/** Keeps the result of the first call that succeeds. */
function untilSuccess<T>(attempt: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => {
    result ??= attempt().catch((error: unknown) => {
      result = undefined;
      throw error;
    });
    return result;
  };
}

function deferred(id: string, open: () => Promise<ModelFiles>): ModelFiles {
  const opened = untilSuccess(open);
  return {
    id,
    list: async () => (await opened()).list(),
    path: async (name) => (await opened()).path(name),
    json: async (name) => (await opened()).json(name),
  };
}

function filesOf(id: string, source: Pick<FileSource, 'list' | 'path'>): ModelFiles {
  const pending = new Map<string, Promise<string>>();
  const list = untilSuccess(() => source.list());
  const has = async (name: string) => (await list()).some((file) => file.name === name);

  async function path(name: string): Promise<string> {
    if (!(await has(name))) throw noSuchFile(id, name);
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
