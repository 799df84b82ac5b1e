// The client that the MCP conformance harness starts: the bridge behind a gate, calling each tool once.

import type { OAuthClientProvider } from '@modelcontextprotocol/sdk/client/auth.js';
import { ClientCredentialsProvider, PrivateKeyJwtProvider } from '@modelcontextprotocol/sdk/client/auth-extensions.js';
import { createGate } from '@tenon/core';
import type { McpServerOptions } from '@tenon/mcp-bridge';
import { connectMcp } from '@tenon/mcp-bridge';

const REDIRECT_URL = 'http://localhost/callback';

const scenario = process.env.MCP_CONFORMANCE_SCENARIO ?? '';
const given = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');

/** The harness's sign-in page redirects at once, so reading its answer stands in for a browser. */
function browserSignIn(): McpServerOptions {
  let client = given.client_id && { client_id: given.client_id, client_secret: given.client_secret };
  let tokens: Awaited<ReturnType<OAuthClientProvider['tokens']>>;
  let verifier = '';
  let page = new URL(REDIRECT_URL);
  const authProvider: OAuthClientProvider = {
    redirectUrl: REDIRECT_URL,
    clientMetadata: { client_name: 'tenon', redirect_uris: [REDIRECT_URL] },
    // The id that the harness expects. Nothing fetches it.
    clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
    clientInformation: () => client,
    saveClientInformation(value) {
      client = value;
    },
    tokens: () => tokens,
    saveTokens(value) {
      tokens = value;
    },
    codeVerifier: () => verifier,
    saveCodeVerifier(value) {
      verifier = value;
    },
    redirectToAuthorization(url) {
      page = url;
    },
  };
  async function authorizationCode(): Promise<string> {
    const { headers } = await fetch(page, { redirect: 'manual' });
    return new URL(headers.get('location') ?? '').searchParams.get('code') ?? '';
  }
  return { authProvider, authorizationCode };
}

function credentials(): McpServerOptions {
  const {
    client_id: clientId,
    client_secret: clientSecret,
    private_key_pem: privateKey,
    signing_algorithm: algorithm,
  } = given;
  if (!scenario.includes('client-credentials')) return scenario.startsWith('auth/') ? browserSignIn() : {};
  if (privateKey) return { authProvider: new PrivateKeyJwtProvider({ clientId, privateKey, algorithm }) };
  return { authProvider: new ClientCredentialsProvider({ clientId, clientSecret }) };
}

const bridge = await connectMcp({
  servers: { harness: { url: process.argv.at(-1), ...credentials() } },
  onElicit: () => ({ action: 'accept' }),
  onWarning({ message }) {
    console.error(message);
    process.exitCode = 1;
  },
});
const gate = createGate({ tools: [bridge], rules: [{ action: 'allow' }] });
const calls = (await gate.tools()).map(({ name, origin }) => ({
  id: name,
  name,
  arguments: origin?.name === 'add_numbers' ? '{"a": 2, "b": 3}' : '{}',
}));
for (const { status, content } of await gate.execute(calls)) {
  console.error(content);
  if (status !== 'ok') process.exitCode = 1;
}
await bridge.close();
