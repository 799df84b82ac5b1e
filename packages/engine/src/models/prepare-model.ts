import { constants, copyFile, mkdir, readdir, realpath, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { checkOptions, type KnownOptions, type ModelFiles, TenonError } from '@tenon/core';
import { checkCounts } from '../options.ts';
import { FORMATS } from '../weights/formats/table.ts';
import { MANIFEST_FILE, type PreparedSource, verifyPrepared, WEIGHTS_FILE } from '../weights/manifest.ts';
import { writing } from '../weights/preparing/writing.ts';
import type { PrepareOptions } from './cache-entry.ts';
import { locateModel } from './locate.ts';

/** What a model needs beside its weights, and the terms that it comes under. */
const COMPANIONS = [
  /^(?:config|generation_config|tokenizer|tokenizer_config|special_tokens_map|added_tokens|chat_template)\.json$/,
  /^(?:additional_chat_templates\/)?[^/]+\.jinja$/,
  /^(?:LICEN[CS]E|NOTICE)[^/]*$/i,
];

/** How {@link prepareModel} works. */
export interface PrepareModelOptions extends PrepareOptions {
  /** Also writes a folder that holds all that the model needs, for an app to ship. It must be new, empty, or such a folder. */
  to?: string | undefined;
}

const KNOWN: KnownOptions<PrepareModelOptions> = {
  to: 'string',
  weights: Object.keys(FORMATS),
  threads: 'number',
  onnxFile: 'string',
  cacheDir: 'string',
  workerPath: 'string',
  progress: 'function',
  warn: 'function',
  signal: true,
};

/** Fetches a model and prepares its weights, so that it starts quickly and with no network. Resolves to their folder. */
export async function prepareModel(files: ModelFiles, options: PrepareModelOptions = {}): Promise<string> {
  checkOptions('prepareModel()', options, KNOWN);
  checkCounts(options);
  const to = options.to === undefined ? undefined : resolve(options.to);
  if (to) await requireVacant(to);
  const { source, prepare } = await locateModel(files, options);
  const companions = new Map<string, string>();
  for (const { name } of await files.list()) {
    if (COMPANIONS.some((pattern) => pattern.test(name))) companions.set(name, await files.path(name));
  }

  if (source.kind === 'export') {
    if (!to) return dirname(source.path);
    throw new TenonError('unsupported_model', `${files.id} is an ONNX export, which needs no preparing.`, {
      remedy: "Ship the export's own folder.",
    });
  }
  await (prepare ? prepare() : verifyPrepared(source));
  if (to) await writing(to, ship(source, companions, to));
  return to ?? dirname(source.manifest);
}

async function requireVacant(folder: string): Promise<void> {
  const names: string[] = await readdir(folder).catch(() => []);
  if (names.length === 0 || names.includes(MANIFEST_FILE)) return;
  throw new TenonError('invalid_config', `${folder} holds other files.`, { remedy: 'Name a new or empty folder.' });
}

/** The manifest goes first, to mark the folder as ours, and the weights last, so that it does not load until it is whole. */
async function ship(source: PreparedSource, companions: Map<string, string>, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  if ((await realpath(to)) === (await realpath(dirname(source.manifest)))) return;
  // An earlier model's template must not be taken for this one's.
  for (const name of await readdir(to)) {
    const stale = name === WEIGHTS_FILE || name === 'additional_chat_templates';
    if (stale || COMPANIONS.some((pattern) => pattern.test(name))) await rm(join(to, name), { recursive: true });
  }
  const copies = new Map([[MANIFEST_FILE, source.manifest], ...companions, [WEIGHTS_FILE, source.weights]]);
  for (const [name, path] of copies) {
    await mkdir(dirname(join(to, name)), { recursive: true });
    await copyFile(path, join(to, name), constants.COPYFILE_FICLONE);
  }
}
