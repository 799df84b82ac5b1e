import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';

type Route = (form: URLSearchParams, body: string) => [status: number, answer: object];

/**
 * An MCP server on loopback that is its own OAuth issuer. It checks PKCE and the resource, and takes each refresh token
 * once. Its tool `whoami` needs the scope `read`, and `erase` needs `write`.
 */
export async function startOAuthServer({ expiresIn = 3600, metadata = {} } = {}) {
  const pages = new Map<string, URLSearchParams>();
  const access = new Map<string, string>();
  const refresh = new Map<string, string>();
  const grants: string[] = [];
  const http = createServer((request, response) => void handle(request, response));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  const url = `${issuer}/mcp`;

  function scopeGranted(form: URLSearchParams): string | undefined {
    const key = form.get('code') ?? form.get('refresh_token') ?? '';
    const challenge = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    const page = pages.get(key);
    const scope = page?.get('code_challenge') === challenge ? page.get('scope') : refresh.get(key);
    pages.delete(key);
    refresh.delete(key);
    return (form.get('resource') === url && scope) || undefined;
  }

  const routes: Record<string, Route> = {
    '/about': () => [200, { resource: url, authorization_servers: [issuer] }],
    '/.well-known/oauth-authorization-server': () => [
      200,
      {
        issuer,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        registration_endpoint: `${issuer}/register`,
        revocation_endpoint: `${issuer}/revoke`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        ...metadata,
      },
    ],
    '/register': (_, body) => [201, { ...JSON.parse(body), client_id: randomUUID() }],
    '/revoke'(form) {
      for (const tokens of [access, refresh]) tokens.delete(form.get('token') ?? '');
      return [200, {}];
    },
    '/token'(form) {
      grants.push(form.get('grant_type') ?? '');
      const scope = scopeGranted(form);
      if (!scope) return [400, { error: 'invalid_grant' }];
      const [access_token, refresh_token] = [randomUUID(), randomUUID()];
      access.set(access_token, scope);
      refresh.set(refresh_token, scope);
      return [200, { access_token, refresh_token, token_type: 'Bearer', expires_in: expiresIn }];
    },
  };

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { pathname, searchParams } = new URL(request.url ?? '', issuer);
    const body = await text(request);
    if (pathname.startsWith('/mcp')) return answer(request, response, body ? JSON.parse(body) : undefined);
    if (pathname === '/authorize') {
      const code = randomUUID();
      pages.set(code, searchParams);
      const query = new URLSearchParams({ code, state: searchParams.get('state') ?? '', iss: issuer });
      return response.writeHead(302, { location: `${searchParams.get('redirect_uri')}?${query}` }).end();
    }
    const [status, content] = routes[pathname]?.(new URLSearchParams(body), body) ?? [404, {}];
    return response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(content));
  }

  async function answer(request: IncomingMessage, response: ServerResponse, message?: { params?: { name?: string } }) {
    const token = request.headers.authorization?.slice('Bearer '.length) ?? '';
    const scope = access.get(token);
    const refuse = (status: number, why: string) =>
      response.writeHead(status, { 'www-authenticate': `Bearer ${why}` }).end();
    if (!scope) return refuse(401, `resource_metadata="${issuer}/about", scope="read"`);
    if (!message) return response.writeHead(405).end();
    const name = message.params?.name;
    if (name === 'erase' && !scope.includes('write')) return refuse(403, 'error="insufficient_scope", scope="write"');
    if (name === 'crash') return response.writeHead(500).end(`No account for ${token}`);
    const server = new McpServer({ name: 'guarded', version: '1' });
    for (const tool of ['whoami', 'erase', 'crash']) {
      server.registerTool(tool, {}, () => ({ content: [{ type: 'text', text: scope }] }));
    }
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport as Transport);
    return transport.handleRequest(request, response, message);
  }

  return { url, issuer, access, refresh, grants, close: () => http.close().closeAllConnections() };
}
