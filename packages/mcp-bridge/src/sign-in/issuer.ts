import { refreshAuthorization, selectClientAuthMethod } from '@modelcontextprotocol/sdk/client/auth.js';
import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import { messageOf } from '@tenon/core';
import { boundedFetch } from '../transport/http.ts';
import type { SignIn } from './file.ts';

const REQUEST_MS = 30_000;

/** Whether secrets may be sent to an address: over TLS, or within this machine. */
export function isPrivate({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' || (protocol === 'http:' && /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname));
}

/** For requests to an authorization server, whose addresses an MCP server chooses. */
export function issuerFetch(signal?: AbortSignal): FetchLike {
  const bounded = boundedFetch(fetch, () => {});
  return async (url, init) => {
    const address = new URL(url);
    if (!isPrivate(address)) throw new Error(`${address.origin} does not use HTTPS`);
    return bounded(url, {
      ...init,
      signal: AbortSignal.any([AbortSignal.timeout(REQUEST_MS), ...(signal ? [signal] : [])]),
    });
  };
}

/** The sign-in with new tokens. It cannot be cancelled, since the issuer may have retired the old ones by then. */
export async function renew(saved: SignIn, refreshToken: string): Promise<SignIn> {
  const { issuer, metadata, client, resource } = saved;
  const tokens = await refreshAuthorization(issuer, {
    clientInformation: client,
    refreshToken,
    fetchFn: issuerFetch(),
    ...(metadata && { metadata }),
    ...(resource && { resource }),
  });
  return { ...saved, tokens: { scope: saved.tokens.scope, ...tokens }, issuedAt: new Date().toISOString() };
}

/** Asks the issuer to make the tokens worthless (RFC 7009). Rejects if it cannot be asked, or refuses. */
export async function revoke({ metadata, client, tokens }: SignIn, signal?: AbortSignal): Promise<void> {
  const endpoint = metadata && 'revocation_endpoint' in metadata && metadata.revocation_endpoint;
  if (typeof endpoint !== 'string') throw new Error('their issuer offers no way to do so');
  const { client_id, client_secret = '' } = client;
  const method = selectClientAuthMethod(client, metadata?.token_endpoint_auth_methods_supported ?? []);
  const isBasic = method === 'client_secret_basic';
  const headers = isBasic ? { authorization: `Basic ${btoa(`${client_id}:${client_secret}`)}` } : {};
  const who = isBasic ? {} : { client_id, ...(method === 'client_secret_post' && { client_secret }) };
  for (const kind of ['refresh_token', 'access_token'] as const) {
    const token = tokens[kind];
    if (!token) continue;
    const body = new URLSearchParams({ ...who, token, token_type_hint: kind });
    const response = await issuerFetch(signal)(endpoint, { method: 'POST', headers, body, redirect: 'error' });
    await response.body?.cancel();
    // An issuer need not revoke access tokens, which soon expire.
    const isNeeded = kind === 'refresh_token' || !tokens.refresh_token;
    if (!response.ok && isNeeded) throw new Error(`their issuer answered HTTP ${response.status}`);
  }
}

/** An issuer's error as a clause. Many give only a code. */
export function reasonOf(error: unknown): string {
  const { errorCode, cause } = Object(error);
  const parts = [errorCode, Object(error).message, error instanceof TypeError && cause && messageOf(cause)];
  return (parts.filter(Boolean).join(': ') || messageOf(error)).slice(0, 500).replace(/\.\s*$/, '');
}
