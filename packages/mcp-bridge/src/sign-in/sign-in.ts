import { checkOptions, type KnownOptions, messageOf, TenonError, type Warning } from '@tenon/core';
import { checkServers } from '../config/fields.ts';
import { CONFIG_OPTIONS, loadConfig } from '../config/load.ts';
import type { McpConfigOptions, McpOAuthConfig } from '../options.ts';
import { authorize } from './authorize.ts';
import { expiryOf } from './file.ts';
import { isPrivate, reasonOf, revoke } from './issuer.ts';

/** Where the servers are described, and where to report. */
export interface McpAccountOptions extends McpConfigOptions {
  onWarning?: ((warning: Warning) => void) | undefined;
  signal?: AbortSignal | undefined;
}

/** How to sign in. `scope` and `callbackPort` are laid over the server's `oauth`. */
export interface McpSignInOptions extends McpAccountOptions, Pick<McpOAuthConfig, 'scope' | 'callbackPort'> {
  /** Sends the person to the sign-in page, where they have ten minutes. */
  onPage(url: string): unknown;
}

/** A saved sign-in, without its secrets. */
export interface McpSignIn {
  server: string;
  issuer: string;
  scope: string | undefined;
  /** When it ends, if it has an end and cannot be renewed. */
  endsAt: Date | undefined;
}

const KNOWN: KnownOptions<McpAccountOptions> = { ...CONFIG_OPTIONS, onWarning: 'function', signal: 'object' };

/** Signs in to a server with OAuth, in a browser, and saves the tokens for every later connection to its address. */
export async function signInToMcp(server: string, options: McpSignInOptions): Promise<void> {
  checkOptions('signInToMcp()', options, { ...KNOWN, onPage: 'function', scope: 'string', callbackPort: 'number' });
  const { settings, endpoint, file } = await accountOf(server, options);
  const refuse = (problem: string) => new TenonError('invalid_config', `The MCP server "${server}" ${problem}.`);
  if (!isPrivate(endpoint.url)) throw refuse('does not use HTTPS, so its tokens could be read on their way');
  if (endpoint.hasCredentials)
    throw refuse('has an "Authorization" header or an "authProvider", which is used instead');
  const { oauth = {} } = endpoint;
  const { scope = oauth.scope, callbackPort = oauth.callbackPort, signal = new AbortController().signal } = options;
  const saved = await authorize(
    { ...settings, endpoint },
    { ...oauth, scope, callbackPort },
    options.onPage,
    signal,
  ).catch((error: unknown) => {
    signal.throwIfAborted();
    const reason = settings.redact(reasonOf(error));
    const remedy = /registration|registering/i.test(reason)
      ? 'Give the server "oauth": {"clientId": "..."}.'
      : undefined;
    throw new TenonError('tool_server_failed', `The sign-in to "${server}" failed: ${reason}.`, { remedy });
  });
  await file.change(async () => saved);
}

/** Removes a server's saved sign-in, and has its tokens revoked or warns that they were not. False if there was none. */
export async function signOutOfMcp(server: string, options: McpAccountOptions): Promise<boolean> {
  checkOptions('signOutOfMcp()', options, KNOWN);
  const { file } = await accountOf(server, options);
  if (!(await file.read().catch(() => true))) return false;
  await file.change(async () => {
    try {
      const saved = await file.read();
      if (saved) await revoke(saved, options.signal);
    } catch (error) {
      const reason = TenonError.isInstance(error) ? 'their file could not be read' : reasonOf(error);
      options.onWarning?.({
        code: 'mcp_not_revoked',
        message: `The tokens for "${server}" are not revoked: ${reason}.`,
      });
    }
    return undefined;
  });
  return true;
}

/** The saved sign-ins of a configuration's servers. No server is asked. */
export async function listMcpSignIns(options: McpAccountOptions): Promise<McpSignIn[]> {
  checkOptions('listMcpSignIns()', options, KNOWN);
  checkServers(options.servers);
  const { onWarning = () => {} } = options;
  const signIns: McpSignIn[] = [];
  for (const { key, endpoint } of (await loadConfig(options, onWarning)).servers) {
    const file = 'url' in endpoint ? endpoint.signIn : undefined;
    const saved = await file
      ?.read()
      .catch((error) => onWarning({ code: 'mcp_sign_in_unread', message: messageOf(error) }));
    if (!saved) continue;
    const endsAt = saved.tokens.refresh_token ? undefined : expiryOf(saved);
    signIns.push({ server: key, issuer: saved.issuer, scope: saved.tokens.scope, endsAt });
  }
  return signIns;
}

async function accountOf(server: string, options: McpAccountOptions) {
  checkServers(options.servers);
  const { keys, servers } = await loadConfig(options, options.onWarning ?? (() => {}), server);
  const [settings] = servers;
  if (!settings) {
    throw new TenonError('invalid_config', `There is no MCP server "${server}". The servers are: ${keys.join(', ')}.`);
  }
  const { endpoint } = settings;
  if (!('url' in endpoint)) {
    throw new TenonError(
      'invalid_config',
      `The MCP server "${server}" has no "url", so there is nothing to sign in to.`,
      {
        remedy: 'A server over stdio takes its credentials from "env".',
      },
    );
  }
  if (!endpoint.signIn) throw new TenonError('invalid_config', 'With "signIns": false no sign-in is kept.');
  return { settings, endpoint, file: endpoint.signIn };
}
