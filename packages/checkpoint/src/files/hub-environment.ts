// The environment variables of Python's `huggingface_hub`, read as it reads them.
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { TenonError } from '@tenon/core';

const VARIABLE = process.platform === 'win32' ? /\$\w+|\$\{\w+\}|%\w+%/g : /\$\w+|\$\{\w+\}/g;

/** The folder that holds every cached model. */
export function cacheRoot(cacheDir: string | undefined): string {
  if (cacheDir) return resolve(withHome(cacheDir));
  return pathIn(process.env.HF_HUB_CACHE || process.env.HUGGINGFACE_HUB_CACHE) ?? join(hubHome(), 'hub');
}

/** Whether the user has forbidden the network. */
export function isOffline(): boolean {
  return isTrue(process.env.HF_HUB_OFFLINE || process.env.TRANSFORMERS_OFFLINE);
}

/** Whether the user has forbidden every token, one in the environment too. */
export function withholdsToken(): boolean {
  return isTrue(process.env.HF_HUB_DISABLE_IMPLICIT_TOKEN);
}

/** The token in the environment, or else what `hf auth login` saved, or else `''`. */
export async function readToken(): Promise<string> {
  if (withholdsToken()) return '';
  const variable = process.env.HF_TOKEN ? 'HF_TOKEN' : 'HUGGING_FACE_HUB_TOKEN';
  const given = process.env[variable]?.trim();
  const saved = pathIn(process.env.HF_TOKEN_PATH) ?? join(hubHome(), 'token');
  const token = given || (await readFile(saved, 'utf8').catch(() => '')).trim();
  // fetch would quote a malformed header, and with it the secret, in its error.
  if (!/[^!-~]/.test(token)) return token;
  throw new TenonError('invalid_config', `${given ? variable : saved} holds a character that no token has.`);
}

function hubHome(): string {
  const { HF_HOME, XDG_CACHE_HOME } = process.env;
  return pathIn(HF_HOME) ?? join(pathIn(XDG_CACHE_HOME) ?? join(homedir(), '.cache'), 'huggingface');
}

/** No shell has expanded a path that comes from an env file or a container's settings. An unset variable stays. */
function pathIn(value: string | undefined): string | undefined {
  if (!value) return undefined;
  return resolve(withHome(value).replace(VARIABLE, (written) => process.env[written.replace(/\W/g, '')] ?? written));
}

function withHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, homedir);
}

function isTrue(value: string | undefined): boolean {
  return /^(1|true|yes|on)$/i.test(value ?? '');
}
