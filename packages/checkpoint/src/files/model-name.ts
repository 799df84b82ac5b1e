import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { type Host, TenonError } from '@tenon/core';
import { partsOf } from '../gguf/choose.ts';
import { startsAsGguf } from '../gguf/frame.ts';
import { isHubId } from './cache-layout.ts';
import type { CacheOptions } from './cached-models.ts';
import { folderSource, readRange } from './folder-source.ts';
import { hubSource } from './hub-source.ts';
import type { FileSource } from './model-files.ts';

/** Where a model is looked for. */
export interface ModelOptions extends CacheOptions {
  revision?: string | undefined;
}

/** What a model's name leads to. `gguf` is the name or the type of a GGUF file there, if one was asked for. */
export interface NamedModel {
  source: FileSource;
  gguf?: string | undefined;
}

/** A name is a file or a folder if there is one, and otherwise a hub id. A folder or an id may end in `:QUANT`. */
export async function resolveName(id: string, options: ModelOptions, host: Host): Promise<NamedModel> {
  const local = await onDisk(id);
  if (local && options.revision !== undefined) {
    throw new TenonError('invalid_config', `"${id}" is a folder or a file, which has no revisions.`, {
      remedy: 'Leave the revision out.',
    });
  }
  if (local) return local;

  const [, repository = '', before, pinned, after] =
    /^([^@:]*)(?::([^@:]+))?(?:@([^:]+))?(?::([^@:]+))?$/.exec(id) ?? [];
  if (!isHubId(repository) || (before && after) || /\.gguf$/i.test(repository)) {
    throw notFound(`There is no ${/\.(?:gguf|json)$/i.test(id) ? 'file' : 'folder'} "${id}".`);
  }
  if (pinned && options.revision && pinned !== options.revision) {
    throw new TenonError('invalid_config', `"${id}" is also given the revision "${options.revision}".`, {
      remedy: 'Name one revision.',
    });
  }
  const revision = pinned ?? options.revision ?? 'main';
  return { source: hubSource({ repository, revision, cacheDir: options.cacheDir }, host), gguf: before ?? after };
}

async function onDisk(id: string): Promise<NamedModel | undefined> {
  const found = await stat(id).catch(() => undefined);
  if (found?.isDirectory()) return { source: folderSource(id) };
  if (found) {
    // Ollama keeps GGUF files under their hashes.
    const isGguf = found.isFile() && (/\.gguf$/i.test(id) || startsAsGguf(await readRange(id, 0, 4)));
    if (!isGguf) throw notFound(`"${id}" is a file, and not in the GGUF format.`);
    return { source: folderSource(dirname(id), partsOf(basename(id))), gguf: basename(id) };
  }
  const [, folder, gguf] = /^(..+):([^:]+)$/.exec(id) ?? [];
  const isFolder = folder !== undefined && (await stat(folder).catch(() => undefined))?.isDirectory();
  return isFolder ? { source: folderSource(folder), gguf } : undefined;
}

function notFound(message: string): TenonError {
  return new TenonError('model_not_found', message, {
    remedy: "Name a GGUF file, the folder that holds the model's config.json, or a hub id such as owner/name.",
  });
}
