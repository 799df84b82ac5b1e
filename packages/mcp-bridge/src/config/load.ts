import { type KnownOptions, TenonError, type Warning } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import type { McpConfigOptions } from '../options.ts';
import { configFields, ignoredKey, readFields } from './fields.ts';
import { parseConfig, readText, workspaceOf } from './file.ts';
import { type ServerSettings, settingsOf } from './settings.ts';
import { Variables } from './variables.ts';

const EXPANDED = ['command', 'args', 'env', 'envFile', 'cwd', 'url', 'headers', 'oauth'];

export const CONFIG_OPTIONS: KnownOptions<McpConfigOptions> = {
  config: true,
  servers: 'object',
  signIns: true,
  onInput: 'function',
};

/** A configuration, checked and with its variables expanded. */
export interface LoadedConfig {
  /** Of every server, the disabled ones too. */
  keys: string[];
  servers: ServerSettings[];
}

/** Reads the enabled servers, or only the one to sign in to, with its `oauth`. Nothing is started. */
export async function loadConfig(
  options: McpConfigOptions,
  warn: (warning: Warning) => void,
  signInTo?: string,
): Promise<LoadedConfig> {
  const { signIns } = options;
  if (signIns !== undefined && signIns !== false && typeof signIns !== 'string') {
    throw new TenonError('invalid_config', 'The option "signIns" must be a folder, or false.');
  }
  const path = typeof options.config === 'string' ? options.config : undefined;
  const source = path === undefined ? 'The MCP config' : `The MCP config ${path}`;
  const config =
    path === undefined
      ? (options.config ?? (options.servers && { servers: {} }))
      : parseConfig(await readText(path, 'the MCP config'), path);
  if (!isObject(config) || !(config.mcpServers ?? config.servers)) {
    throw new TenonError('invalid_config', `${source} has neither "mcpServers" nor "servers".`, {
      remedy: 'Write it as {"mcpServers": {"files": {"command": "...", "args": []}}}.',
    });
  }
  if (config.sandbox) warn(ignoredKey('sandbox', 'the MCP config'));

  const written = entriesOf(source, [config.mcpServers, config.servers]);
  const added = entriesOf('The option "servers"', [options.servers]);
  const workspace = workspaceOf(path);
  const variables = new Variables(workspace.folder, config.inputs, options.onInput);
  const servers: ServerSettings[] = [];
  const keys = [...new Set([...written.keys(), ...added.keys()])];
  for (const key of keys) {
    const entry = { ...written.get(key) };
    const overrides = readFields(key, added.get(key) ?? {});
    if (signInTo === undefined ? (overrides.disabled ?? entry.disabled) === true : key !== signInTo) continue;
    // What a sign-in used is saved with it, so its variables need not be set again.
    if (signInTo === undefined) delete entry.oauth;
    for (const field of EXPANDED) {
      if (!(field in overrides)) entry[field] = await variables.expand(entry[field], key);
    }
    const cwd = workspace.startsThere ? workspace.folder : undefined;
    const fields = { cwd, ...configFields(key, entry, warn), ...overrides };
    servers.push(await settingsOf(key, fields, workspace.folder, variables.secrets, signIns));
  }
  return { keys, servers };
}

function entriesOf(source: string, tables: unknown[]): Map<string, Record<string, unknown>> {
  const entries = new Map<string, Record<string, unknown>>();
  const refuse = (problem: string) => new TenonError('invalid_config', `${source} ${problem}.`);
  for (const table of tables.filter(Boolean)) {
    if (!isObject(table)) throw refuse('must hold its servers in an object, each under its name');
    for (const [key, entry] of Object.entries(table)) {
      if (key.startsWith('//')) continue;
      if (!isObject(entry)) throw refuse(`must describe the server "${key}" with an object`);
      if (entries.has(key)) throw refuse(`has the server "${key}" under both "mcpServers" and "servers"`);
      entries.set(key, entry);
    }
  }
  return entries;
}
