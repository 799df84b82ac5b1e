import {
  auth,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
} from '@modelcontextprotocol/sdk/client/auth.js';
import type { OAuthClientInformationMixed, OAuthTokens } from '@modelcontextprotocol/sdk/shared/auth.js';
import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { HttpEndpoint, ServerSettings } from '../config/settings.ts';
import type { McpOAuthConfig } from '../options.ts';
import { Connection } from '../server/connection.ts';
import { untilAborted, within } from '../server/deadline.ts';
import type { SignIn } from './file.ts';
import { isPrivate, issuerFetch } from './issuer.ts';
import { type Loopback, listenForRedirect } from './loopback.ts';

const PERSON_MS = 600_000;

/** Takes a person through the authorization code flow with PKCE. Nothing is saved. */
export async function authorize(
  settings: ServerSettings & { endpoint: HttpEndpoint },
  oauth: McpOAuthConfig,
  onPage: (url: string) => unknown,
  signal: AbortSignal,
): Promise<SignIn> {
  const challenge = await challengeOf(settings, signal);
  const scope = oauth.scope ?? challenge.scope;
  const { resourceMetadataUrl } = challenge;
  const request = {
    serverUrl: settings.endpoint.url,
    fetchFn: issuerFetch(signal),
    ...(scope && { scope }),
    ...(resourceMetadataUrl && { resourceMetadataUrl }),
  };
  const loopback = await listenForRedirect(oauth.callbackPort ?? 0);
  try {
    const { provider, learnt } = providerFor(loopback, oauth);
    await auth(provider, request);
    const { page, discovery } = learnt;
    if (!page || !discovery || !isPrivate(page)) throw new Error('its sign-in page does not use HTTPS');
    const metadata = discovery.authorizationServerMetadata;
    const query = await within(PERSON_MS, signal, async () => {
      // Whoever shows the page may wait for the browser to end.
      const shown = Promise.resolve(onPage(page.href));
      return Promise.race([loopback.answer, shown.then(() => loopback.answer)]);
    });
    await auth(provider, { ...request, authorizationCode: codeIn(query, metadata) });
    const { client, tokens } = learnt;
    if (!client || !tokens) throw new Error('it gave no token');
    return {
      issuer: discovery.authorizationServerUrl,
      metadata,
      resource: page.searchParams.get('resource') ?? undefined,
      client,
      tokens: { scope: page.searchParams.get('scope') ?? undefined, ...tokens },
      issuedAt: new Date().toISOString(),
    };
  } finally {
    loopback.close();
  }
}

/** What the server says of its sign-in when it turns a stranger away. One that guards only some tools says nothing. */
async function challengeOf(settings: ServerSettings & { endpoint: HttpEndpoint }, signal: AbortSignal) {
  let challenge: ReturnType<typeof extractWWWAuthenticateParams> | undefined;
  let hasAnswered = false;
  const noting: FetchLike = async (url, init) => {
    const response = await fetch(url, init);
    hasAnswered = true;
    if (response.status === 401) challenge ??= extractWWWAuthenticateParams(response);
    return response;
  };
  const anonymous = { ...settings, endpoint: { ...settings.endpoint, fetch: noting } };
  const connection = new Connection(anonymous, { logger: { debug() {} }, changed() {}, elicit: undefined });
  try {
    await untilAborted(connection.open(), signal);
    await within(settings.startTimeoutMs, signal, (inTime) => connection.channel('tools/list', {}, { signal: inTime }));
  } catch (error) {
    if (!hasAnswered || signal.aborted) throw error;
  } finally {
    await connection.close('it was only asked how to sign in');
  }
  return challenge ?? {};
}

interface Learnt {
  client?: OAuthClientInformationMixed | undefined;
  discovery?: OAuthDiscoveryState;
  page?: URL;
  verifier?: string;
  tokens?: OAuthTokens;
}

function providerFor({ url, state }: Loopback, { clientId, clientSecret, clientMetadataUrl }: McpOAuthConfig) {
  const learnt: Learnt = { client: clientId ? { client_id: clientId, client_secret: clientSecret } : undefined };
  const keep =
    <Key extends keyof Learnt>(key: Key) =>
    (value: Learnt[Key]) => {
      learnt[key] = value;
    };
  const provider: OAuthClientProvider = {
    redirectUrl: url,
    ...(clientMetadataUrl && { clientMetadataUrl }),
    clientMetadata: {
      client_name: 'Tenon',
      redirect_uris: [url],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    state: () => state,
    clientInformation: () => learnt.client,
    saveClientInformation: keep('client'),
    // The code goes to the issuer that was found first, whatever the server says by then.
    discoveryState: () => learnt.discovery,
    saveDiscoveryState: keep('discovery'),
    redirectToAuthorization: keep('page'),
    codeVerifier: () => learnt.verifier ?? '',
    saveCodeVerifier: keep('verifier'),
    tokens: () => undefined,
    saveTokens: keep('tokens'),
  };
  return { provider, learnt };
}

/** The code of a redirect, unless the person refused or another issuer sent it (RFC 9207). */
function codeIn(query: URLSearchParams, metadata: SignIn['metadata']): string {
  const issuer = query.get('iss');
  const isPromised = Reflect.get(metadata ?? {}, 'authorization_response_iss_parameter_supported') === true;
  if (metadata && (issuer !== null || isPromised) && issuer !== metadata.issuer) {
    throw new Error('the answer came from another issuer than the one that was asked');
  }
  const refusal = [query.get('error'), query.get('error_description')].filter(Boolean).join(': ');
  const code = query.get('code');
  if (refusal || !code) throw new Error(refusal || 'the answer held no code');
  return code;
}
