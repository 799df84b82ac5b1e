import { checkOptions, type KnownOptions, TenonError } from '@tenon/core';
import type { Dialect } from './dialects/dialect.ts';
import { llamaServer } from './dialects/llama-server.ts';
import { sglang } from './dialects/sglang.ts';
import { vllm } from './dialects/vllm.ts';

/** The kinds of server that can run a model for Tenon. */
export type RemoteServer = 'vllm' | 'sglang' | 'llama-server';

/** Which server runs the model, and how patiently it is spoken to. */
export interface RemoteEngineOptions {
  server: RemoteServer;
  /** The root of the server or its router, such as `http://localhost:8000`. A final `/v1` is ignored. */
  url: string;
  /** Sent as a bearer token. It appears in no log or error. */
  apiKey?: string | undefined;
  /** The server's name for the model. The default is the checkpoint's id if it is served, or else the only model. */
  servedModel?: string | undefined;
  /** Lowers the context limit that the server reports, or stands in for one that a router hides. */
  contextLength?: number | undefined;
  /** The longest wait for the next token, and for the first. The default is two minutes. */
  stallTimeoutMs?: number | undefined;
  /** How often a request is sent again when it fails before its first token. The default is 2. */
  retries?: number | undefined;
}

/** The options, checked and with their defaults. */
export interface Settings {
  dialect: Dialect;
  root: URL;
  apiKey: string | undefined;
  servedModel: string | undefined;
  contextLength: number | undefined;
  stallTimeoutMs: number;
  retries: number;
}

const DIALECTS: Readonly<Record<RemoteServer, Dialect>> = { vllm, sglang, 'llama-server': llamaServer };
const KNOWN: KnownOptions<RemoteEngineOptions> = {
  server: 'string',
  url: 'string',
  apiKey: 'string',
  servedModel: 'string',
  contextLength: 'number',
  stallTimeoutMs: 'number',
  retries: 'number',
};
/** The longest delay that a timer takes. */
const MAX_WHOLE_NUMBER = 2 ** 31 - 1;

export function settingsOf(options: RemoteEngineOptions): Settings {
  checkOptions('remoteEngine()', options, KNOWN);
  if (!Object.hasOwn(DIALECTS, options.server)) {
    throw new TenonError('invalid_config', `No remote engine is named ${JSON.stringify(options.server)}.`, {
      remedy: `Use one of: ${Object.keys(DIALECTS).join(', ')}.`,
      param: 'server',
    });
  }
  return {
    dialect: DIALECTS[options.server],
    root: rootOf(options.url),
    apiKey: apiKeyOf(options.apiKey),
    servedModel: options.servedModel,
    contextLength: wholeNumber('contextLength', options.contextLength, 1),
    stallTimeoutMs: wholeNumber('stallTimeoutMs', options.stallTimeoutMs, 1) ?? 120_000,
    retries: wholeNumber('retries', options.retries, 0) ?? 2,
  };
}

function rootOf(url: string): URL {
  const root = URL.canParse(url) ? new URL(url) : undefined;
  if (root?.protocol !== 'http:' && root?.protocol !== 'https:') {
    // The text is not repeated, because it may hold a password.
    throw new TenonError('invalid_config', "The remote engine's URL is not an http or https URL.", {
      remedy: 'Write it like http://localhost:8000.',
      param: 'url',
    });
  }
  root.pathname = root.pathname.replace(/(\/v1)?\/?$/, '/');
  return root;
}

function apiKeyOf(given: string | undefined): string | undefined {
  const key = given?.trim() || undefined;
  if (key === undefined || /^[ -~]+$/.test(key)) return key;
  throw new TenonError('invalid_config', "The remote engine's API key holds characters that no HTTP header can.", {
    remedy: 'Copy it again, as one line of ASCII.',
    param: 'apiKey',
  });
}

function wholeNumber(param: string, value: number | undefined, least: number): number | undefined {
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= MAX_WHOLE_NUMBER)) return value;
  throw new TenonError('invalid_config', `${param} is ${value}.`, {
    remedy: `Give a whole number from ${least} to ${MAX_WHOLE_NUMBER}.`,
    param,
  });
}
