import { extractWWWAuthenticateParams } from '@modelcontextprotocol/sdk/client/auth.js';
import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import { messageOf } from '@tenon/core';
import { SignInNeeded } from '../server/failure.ts';
import { expiryOf, type SignIn, type SignInFile } from './file.ts';
import { reasonOf, renew } from './issuer.ts';

/**
 * Sends a server the token of its saved sign-in, if there is one, and renews that when it has run out. The file is read
 * for each request, so signing in or out reaches a program that is running. `hide` is told of every secret in use.
 */
export function signedFetch(key: string, server: URL, file: SignInFile, hide: (secret: string) => void): FetchLike {
  const login = `tenon mcp login ${/^[\w.-]+$/.test(key) ? key : 'SERVER'}`;

  /** Many issuers accept a refresh token once, so of all who hold `old` only the first uses it. */
  const replace = (old: SignIn) =>
    file
      .change(async () => {
        const saved = await file.read();
        const isOld = saved?.issuedAt === old.issuedAt && saved.tokens.access_token === old.tokens.access_token;
        return isOld && saved.tokens.refresh_token ? renew(saved, saved.tokens.refresh_token) : saved;
      })
      .catch((error: unknown) => {
        throw new SignInNeeded(
          `its sign-in could not be renewed (${reasonOf(error)}). If that lasts, run \`${login}\``,
        );
      });

  return async (url, init) => {
    if (new URL(url).origin !== server.origin) return fetch(url, init);
    const send = (saved: SignIn | undefined) => {
      if (!saved) return fetch(url, init);
      hideSecrets(saved);
      const headers = new Headers(init?.headers);
      headers.set('authorization', `Bearer ${saved.tokens.access_token}`);
      return fetch(url, { ...init, headers });
    };
    const saved = await file.read().catch((error: unknown) => Promise.reject(new SignInNeeded(messageOf(error))));
    if (saved) hideSecrets(saved);
    const canRenew = saved?.tokens.refresh_token !== undefined;
    const hasExpired = saved && canRenew && (expiryOf(saved) ?? Infinity) <= new Date();
    let response = await send(hasExpired ? await replace(saved) : saved);
    if (response.status === 401 && saved && canRenew && !hasExpired) {
      await response.body?.cancel();
      response = await send(await replace(saved));
    }
    const { error, scope } = extractWWWAuthenticateParams(response);
    if (response.status !== 403 || error !== 'insufficient_scope') return response;
    await response.body?.cancel();
    // The person will paste this into a shell, and a server wrote it.
    const scopes = [...new Set(`${saved?.tokens.scope ?? ''} ${scope ?? ''}`.split(' '))].filter((name) =>
      /^[\w.:/@+=-]+$/.test(name),
    );
    const flag = scopes.length > 0 ? ` --scope "${scopes.join(' ')}"` : '';
    throw new SignInNeeded(`it needs a sign-in that allows more. Run \`${login}${flag}\``);
  };

  function hideSecrets({ tokens, client }: SignIn): void {
    for (const secret of [tokens.access_token, tokens.refresh_token, client.client_secret]) if (secret) hide(secret);
  }
}
