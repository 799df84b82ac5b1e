import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, type Plugin, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { moduleResolve } from 'import-meta-resolve';
import { readJson } from '../files.ts';

const EXPECTED = 'Its default export must be a plugin, a list of plugins, or a function that returns either.';

/** Imports plugins from a file, a package's folder, or a package installed in the working folder or beside Tenon. */
export async function loadPlugins(specifier: string): Promise<Plugin[]> {
  let exported: unknown;
  try {
    const module: Record<string, unknown> = await import(await locate(specifier));
    const named = Object.values(module);
    exported = module.default ?? (named.length === 1 ? named[0] : undefined);
    if (typeof exported === 'function') exported = await exported();
  } catch (cause) {
    const remedy = specifier.endsWith('.py')
      ? "Tenon's plugins are JavaScript; see docs/writing-a-parser.md."
      : undefined;
    throw new TenonError('plugin_missing', `Cannot load the plugin ${specifier}: ${messageOf(cause)}.`, {
      remedy,
      cause,
    });
  }
  const plugins: unknown[] = [exported].flat();
  if (plugins.every(isPlugin)) return plugins;
  throw new TenonError('plugin_incompatible', `${specifier} exports no plugin.`, { remedy: EXPECTED });
}

async function locate(specifier: string): Promise<string> {
  const manifest = resolve(specifier, 'package.json');
  if (existsSync(manifest)) {
    const { name, exports, main = 'index.js' } = (await readJson(manifest)) as Record<string, string | undefined>;
    return moduleResolve(exports && name ? name : `./${main}`, pathToFileURL(manifest)).href;
  }
  if (existsSync(specifier)) return pathToFileURL(specifier).href;
  try {
    return moduleResolve(specifier, pathToFileURL('package.json')).href;
  } catch {
    if (/^\.|\.(?:[cm]?[jt]s|py)$/.test(specifier)) throw new Error('there is no such file');
    return specifier;
  }
}

function isPlugin(value: unknown): value is Plugin {
  return isObject(value) && typeof value.setup === 'function';
}
