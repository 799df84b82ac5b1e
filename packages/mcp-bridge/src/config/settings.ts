import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import { TenonError } from '@tenon/core';
import type { McpAuthProvider, McpClient, McpOAuthConfig, McpServerOptions } from '../options.ts';
import { SignInFile } from '../sign-in/file.ts';
import { signedFetch } from '../sign-in/signed-fetch.ts';
import { readText } from './file.ts';

/** Shorter values, such as `1` or `debug`, are settings: hiding them would only garble the text around them. */
const MIN_SECRET_LENGTH = 6;

export interface StdioEndpoint {
  kind: 'stdio';
  command: string;
  args: readonly string[];
  env: Record<string, string>;
  cwd: string | undefined;
}

export interface HttpEndpoint {
  kind: 'http' | 'sse';
  url: URL;
  headers: Record<string, string>;
  authProvider: McpAuthProvider | undefined;
  authorizationCode: McpServerOptions['authorizationCode'];
  oauth: McpOAuthConfig | undefined;
  /** Whether the configuration itself says who calls, in which case no saved sign-in is used. */
  hasCredentials: boolean;
  signIn?: SignInFile;
  fetch: FetchLike;
}

/** How a server is reached. */
export type Endpoint =
  | StdioEndpoint
  | HttpEndpoint
  | { kind: 'transport'; transport: NonNullable<McpServerOptions['transport']> }
  | { kind: 'client'; client: McpClient };

/** A server's options with every default filled in. */
export interface ServerSettings {
  key: string;
  endpoint: Endpoint;
  trusted: boolean;
  include: readonly string[] | undefined;
  exclude: readonly string[];
  startTimeoutMs: number;
  timeoutMs: number;
  maxCallMs: number;
  maxResultLength: number;
  /** Takes the configuration's secrets out of a text bound for a log, a warning or the model. */
  redact(text: string): string;
}

/** Relative paths in `options` start at `workspace`. */
export async function settingsOf(
  key: string,
  options: McpServerOptions,
  workspace: string,
  secrets: Iterable<string>,
  signIns: string | false | undefined,
): Promise<ServerSettings> {
  const envText = options.envFile && (await readText(resolve(workspace, options.envFile), `the envFile of "${key}",`));
  const env = { ...parseEnv(envText ?? ''), ...options.env };
  const endpoint = endpointOf(key, options, env, workspace);
  const hidden = new Set([
    ...secrets,
    ...Object.values(textsOf(env)),
    ...('url' in endpoint ? credentialsOf(endpoint) : []),
  ]);
  if ('url' in endpoint && signIns !== false) {
    endpoint.signIn = new SignInFile(endpoint.url, signIns);
    if (!endpoint.hasCredentials)
      endpoint.fetch = signedFetch(key, endpoint.url, endpoint.signIn, (secret) => hidden.add(secret));
  }
  return {
    key,
    endpoint,
    trusted: options.trusted ?? false,
    include: options.include,
    exclude: options.exclude ?? [],
    startTimeoutMs: options.startTimeoutMs ?? 30_000,
    timeoutMs: options.timeoutMs ?? 60_000,
    maxCallMs: options.maxCallMs ?? Math.max(600_000, options.timeoutMs ?? 0),
    maxResultLength: options.maxResultLength ?? 20_000,
    redact: (text) =>
      [...hidden]
        .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
        .sort((a, b) => b.length - a.length)
        .reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text),
  };
}

function endpointOf(key: string, options: McpServerOptions, env: object, workspace: string): Endpoint {
  const { client, transport, command, url, type = command ? 'stdio' : 'http' } = options;
  const refuse = (problem: string) => new TenonError('invalid_config', `The MCP server "${key}" ${problem}.`);
  if (client) return { kind: 'client', client };
  if (transport) return { kind: 'transport', transport };
  if (command && url && !options.type) throw refuse('has both a "command" and a "url", and no "type" to choose one');
  if (type === 'stdio') {
    if (!command) throw refuse('needs a "command"');
    const cwd = options.cwd && resolve(workspace, options.cwd);
    return { kind: type, command, args: options.args ?? [], env: textsOf({ ...getDefaultEnvironment(), ...env }), cwd };
  }
  if (!url) throw refuse(options.type ? 'needs a "url"' : 'needs a "command" or a "url"');
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^https?:$/.test(address.protocol))
    throw refuse('needs a "url" that starts with http:// or https://');
  if (address.username) throw refuse('has a user in its "url", which belongs in an Authorization header');
  const headers = textsOf(options.headers ?? {});
  for (const [name, value] of Object.entries(headers)) {
    try {
      new Headers().set(name, value);
    } catch {
      throw refuse(`has a header "${name}" with a character that HTTP does not allow`);
    }
  }
  return {
    kind: type,
    url: address,
    headers,
    authProvider: options.authProvider,
    authorizationCode: options.authorizationCode,
    oauth: options.oauth,
    hasCredentials: options.authProvider !== undefined || new Headers(headers).has('authorization'),
    fetch: (...request) => fetch(...request),
  };
}

function textsOf(table: object): Record<string, string> {
  const entries = Object.entries(table).filter(([, value]) => value !== null);
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

function credentialsOf({ url, headers, oauth }: HttpEndpoint): string[] {
  return [
    oauth?.clientSecret ?? '',
    ...url.searchParams.values(),
    ...Object.values(headers).map((value) => value.replace(/^\w+ /, '')),
  ];
}
