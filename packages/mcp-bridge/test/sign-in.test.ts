import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listMcpSignIns, signInToMcp, signOutOfMcp } from '@tenon/mcp-bridge';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startOAuthServer } from '../../../support/oauth-server.ts';
import { SignInFile } from '../src/sign-in/file.ts';
import { connect, fixture, scratch } from './helpers.ts';

async function guarded(how = {}) {
  const server = await startOAuthServer(how);
  onTestFinished(server.close);
  const signIns = join(scratch(), 'sign-ins');
  const options = { servers: { a: { url: server.url } }, signIns };
  return {
    ...server,
    options,
    file: new SignInFile(new URL(server.url), signIns).path,
    signIn: (more = {}) => signInToMcp('a', { ...options, onPage: (page) => fetch(page), ...more }),
    connect: (url = server.url) => connect({ a: { url } }, { signIns }),
  };
}

/** Stands in for a browser that comes back with another query than the issuer's. */
const answerWith = (change) => async (page) => {
  const back = new URL((await fetch(page, { redirect: 'manual' })).headers.get('location'));
  for (const [key, value] of Object.entries(change)) back.searchParams.set(key, String(value));
  return fetch(back);
};

test('a sign-in is saved for its owner and its address alone, and signing out revokes it', async () => {
  const { signIn, connect, options, file, url, issuer, access, refresh } = await guarded();
  expect((await connect()).warnings).toEqual([expect.stringContaining('tenon mcp login')]);
  await signIn();
  expect([file, options.signIns].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  expect(await listMcpSignIns(options)).toEqual([{ server: 'a', issuer, scope: 'read', endsAt: undefined }]);
  const { call } = await connect();
  expect((await call('a__whoami')).content).toBe('read');
  expect((await call('a__crash')).content).toContain('No account for [redacted]');
  expect((await connect(`${url}/other`)).warnings).toEqual([expect.stringContaining('HTTP 401')]);

  expect(await signOutOfMcp('a', options)).toBe(true);
  expect([access.size, refresh.size, readdirSync(options.signIns)]).toEqual([0, 0, []]);
  expect((await call('a__whoami')).content).toMatch(/not run.*tenon mcp login/);
  expect(await signOutOfMcp('a', options)).toBe(false);
});

test('a refused token is renewed once for all who hold it, and a refused renewal says what to do', async () => {
  const { signIn, connect, access, refresh, grants } = await guarded();
  await signIn();
  const bridges = [await connect(), await connect()];
  access.clear();
  const results = await Promise.all([...bridges, ...bridges].map(({ call }) => call('a__whoami')));
  expect(results.map(({ content }) => content)).toEqual(Array(4).fill('read'));
  expect(grants).toEqual(['authorization_code', 'refresh_token']);
  access.clear();
  refresh.clear();
  expect((await bridges[0].call('a__whoami')).content).toMatch(/not run.*invalid_grant.*tenon mcp login a/);
});

test('a token that has expired is renewed before it is sent', async () => {
  const { signIn, connect, file, grants } = await guarded();
  await signIn();
  writeFileSync(file, readFileSync(file, 'utf8').replace(/"issuedAt": "\d+/, '"issuedAt": "2001'));
  expect(await (await connect()).names()).toHaveLength(3);
  expect(grants).toEqual(['authorization_code', 'refresh_token']);
});

test('a call that needs more scopes names them, and runs after a sign-in with them', async () => {
  const { signIn, connect } = await guarded();
  await signIn();
  const { call } = await connect();
  expect((await call('a__erase')).content).toMatch(/not run.*tenon mcp login a --scope "read write"/);
  await signIn({ scope: 'read write' });
  expect((await call('a__erase')).content).toBe('read write');
});

test('an answer with another state is turned away, and the right one still counts', async () => {
  const { signIn, grants } = await guarded();
  const statuses = [];
  const onPage = async (page) => statuses.push((await answerWith({ state: 'other' })(page)).status) && fetch(page);
  await signIn({ onPage });
  expect([statuses, grants]).toEqual([[400], ['authorization_code']]);
});

test.each([
  [{}, { onPage: answerWith({ error: 'access_denied' }) }, /failed: access_denied/],
  [{}, { onPage: answerWith({ iss: 'http://127.0.0.1/other' }) }, /another issuer/],
  [{}, { onPage: () => Promise.reject(new Error('no browser')) }, /no browser/],
  [{ authorization_endpoint: 'file:///sign-in' }, {}, /page does not use HTTPS/],
  [{ registration_endpoint: undefined }, {}, /"clientId"/],
  [{}, { servers: { a: { command: 'x' } } }, /no "url"/],
  [{}, { servers: { b: { command: 'x' } } }, /The servers are: b/],
  [{}, { scopes: 'read' }, /Did you mean "scope"/],
])('sign-in %# fails with its cause, and gets no token', async (metadata, more, message) => {
  const { signIn, grants, options } = await guarded({ metadata });
  await expect(signIn(more)).rejects.toThrow(message);
  expect([grants, await listMcpSignIns(options)]).toEqual([[], []]);
});

test("another host's oauth settings are used, and other servers' variables are not needed", async () => {
  const { signIn, url } = await guarded({ metadata: { registration_endpoint: undefined } });
  const oauth = { clientId: 'mine', scopes: ['read', 'write'], audiences: [] };
  const config = { mcpServers: { a: { url, oauth }, b: { command: `\${UNSET}` } } };
  const [onPage, onWarning] = [vi.fn((page) => fetch(page)), vi.fn()];
  await signIn({ config, servers: undefined, onPage, onWarning });
  expect(onPage.mock.calls[0][0]).toMatch(/client_id=mine.*scope=read\+write/);
  expect(onWarning).toHaveBeenCalledWith({ code: 'mcp_ignored_key', message: expect.stringContaining('"audiences"') });
});

test('a file of format 1 opens, unless it is open to others, for another address, newer or cut', async () => {
  const file = new SignInFile(new URL('https://example.com/mcp'), scratch());
  const text = readFileSync(fixture('sign-in-1.json'), 'utf8');
  const read = (content, mode = 0o600) => {
    writeFileSync(file.path, content);
    chmodSync(file.path, mode);
    return file.read();
  };
  expect(await read(text)).toMatchObject({ client: { client_id: 'client' }, tokens: { refresh_token: 'refresh' } });
  await expect(read(text, 0o644)).rejects.toThrow('others have access');
  await expect(read(text.replace('com/mcp', 'org/mcp'))).rejects.toThrow('another address');
  await expect(read(text.replace('"format": 1', '"format": 2'))).rejects.toThrow('format');
  await expect(read(text.slice(0, -20))).rejects.toThrow('not JSON');
});
