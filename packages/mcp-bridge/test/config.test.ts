import { mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { connectMcp, mcp } from '@tenon/mcp-bridge';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { loadConfig } from '../src/config/load.ts';
import { scratch } from './helpers.ts';

afterEach(() => vi.unstubAllEnvs());

function save(text, name = 'mcp.json', folder = scratch()) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}
const load = async (config, options = {}, warn = () => {}) => (await loadConfig({ config, ...options }, warn)).servers;
const one = (entry) => ({ mcpServers: { a: entry } });
/** A variable as a configuration spells it. */
const variable = (name) => `\${${name}}`;

test("Claude Desktop's file reads the same with a BOM, CRLF, comments and trailing commas", async () => {
  const text = `\ufeff// Mine\r\n{"globalShortcut": "", "mcpServers": {/* one */ "a": {"command": "npx", "args": ["-y", 8080,],},},}\r\n\r\n`;
  expect(await load(save(text))).toMatchObject([
    { key: 'a', endpoint: { kind: 'stdio', command: 'npx', args: ['-y', '8080'], cwd: undefined } },
  ]);
});

test("VS Code's file gets its workspace, envFile and inputs, each input asked once", async () => {
  const folder = scratch();
  save('\ufeff# Keys\r\nFROM_FILE="a b"\r\nPORT=1\r\n', '.env', folder);
  vi.stubEnv('TENON_INPUT_MY_REGION', 'north');
  const config = {
    inputs: [{ id: 'key', password: true }, { id: 'tier', default: 'free' }, { id: 'unused' }],
    servers: {
      a: {
        type: 'stdio',
        command: 'x',
        args: [variable('workspaceFolder')],
        envFile: '.env',
        env: { PORT: 2, KEY: variable('input:key') },
      },
      b: {
        type: 'sse',
        url: `https://example.com/${variable('input:my-region')}/${variable('input:tier')}`,
        headers: { Key: variable('input:key') },
      },
    },
  };
  const onInput = vi.fn(({ password }) => (password ? 'typed-secret' : undefined));
  const [a, b] = await load(save(JSON.stringify(config), '.vscode/mcp.json', folder), { onInput });
  expect(a.endpoint).toMatchObject({
    args: [folder],
    cwd: folder,
    env: { FROM_FILE: 'a b', PORT: '2', KEY: 'typed-secret' },
  });
  expect(b.endpoint).toMatchObject({ kind: 'sse', url: { pathname: '/north/free' }, headers: { Key: 'typed-secret' } });
  expect(onInput.mock.calls.map(([{ id }]) => id)).toEqual(['key', 'tier']);
  expect(b.redact('bad key typed-secret')).toBe('bad key [redacted]');
});

test('every form of variable is expanded once', async () => {
  vi.stubEnv('SET', `$& ${variable('SET')}`);
  vi.stubEnv('EMPTY', '');
  const args = ['env:SET', 'SET', 'UNSET:-a:-b', 'EMPTY:-c', 'EMPTY', 'UNSET:-', 'userHome'].map(variable);
  const [{ endpoint }] = await load(one({ command: 'x', args: [...args, '$SET'] }));
  expect(endpoint.args).toEqual([process.env.SET, process.env.SET, 'a:-b', 'c', '', '', homedir(), '$SET']);
});

test('a disabled server needs none of its variables, and code can add to a server', async () => {
  const config = {
    mcpServers: { off: { command: variable('UNSET'), disabled: true }, on: { url: 'https://example.com' } },
  };
  expect(await load(config, { servers: { on: { trusted: true } } })).toMatchObject([
    { key: 'on', trusted: true, endpoint: { kind: 'http' } },
  ]);
});

test('keys with no effect are reported, and a sandbox above all', async () => {
  const warnings = [];
  await load(one({ command: 'x', sandboxEnabled: true, autoApprove: ['*'], description: 'Mine' }), {}, (warning) =>
    warnings.push(warning.message),
  );
  expect(warnings).toEqual([expect.stringContaining('in no sandbox'), expect.stringContaining('"autoApprove"')]);
});

test('an unknown key is an error in code, and in a config a warning; both name the nearest', async () => {
  expect(() => mcp({ confg: 'mcp.json' } as object)).toThrow('Did you mean "config"?');
  expect(() => mcp({ servers: { a: { exlude: [] } } } as object)).toThrow(/"a".*Did you mean "exclude"/);
  await expect(connectMcp({ onWarn() {} } as object)).rejects.toThrow('Did you mean "onWarning"?');
  const warnings = [];
  const entry = { command: 'x', exlude: [], disabledTools: [], client: {} };
  expect(await load(one(entry), {}, ({ message }) => warnings.push(message))).toMatchObject([
    { endpoint: { kind: 'stdio' } },
  ]);
  expect(warnings).toEqual([
    expect.stringMatching(/"exlude".*Did you mean "exclude"/),
    expect.stringMatching(/"disabledTools".*Did you mean "exclude"/),
    expect.stringMatching(/"client".*no effect.$/),
  ]);
});

test.each([
  [one({ command: variable('env:UNSET') }), /"a" uses .*UNSET.*Set the environment variable UNSET/],
  [one({ command: variable('input:api-key') }), /TENON_INPUT_API_KEY/],
  [one({ command: variable('constructor') }), /is not set/],
  [one({}), /"a" needs a "command" or a "url"/],
  [one({ command: 'x', args: '-y z' }), /"args" of the MCP server "a" must be a list/],
  [one({ command: 'x', trusted: 'false' }), /true or false/],
  [one({ type: 'websocket', url: 'ws://x' }), /"stdio", "http" or "sse"/],
  [one({ url: 'example.com/mcp' }), /starts with http/],
  [one({ url: 'https://example.com', headers: { Key: 'a\nb' } }), /header "Key"/],
  [one({ command: 'x', envFile: 'no-such-file' }), /Cannot read the envFile of "a"/],
  [{ mcpservers: {} }, /neither "mcpServers" nor "servers"/],
  [{ mcpServers: [] }, /in an object/],
  ['{\n"mcpServers": {"a": {} "b": {}}}', /comma expected\) at line 2, column 24/],
  ['{"mcpServers": {"a": {}, "a": {}}}', /a second "a" at line 1/],
  ['['.repeat(100_000), /more than 64 levels/],
])('fault %# is refused with its cause', async (config, message) => {
  await expect(load(typeof config === 'string' ? save(config) : config)).rejects.toMatchObject({
    code: 'invalid_config',
    message: expect.stringMatching(message),
  });
});

test('a server named __proto__ is only a server', async () => {
  expect(await load(save('{"servers": {"__proto__": {"command": "x"}}}'))).toMatchObject([{ key: '__proto__' }]);
});

test('any entry is either read or refused as a fault of the config', async () => {
  const key = fc.constantFrom(
    'type',
    'command',
    'args',
    'env',
    'cwd',
    'url',
    'headers',
    'include',
    'timeoutMs',
    'transport',
  );
  await fc.assert(
    fc.asyncProperty(fc.dictionary(key, fc.jsonValue()), async (entry) => {
      const outcome = await load(one(entry)).then(
        ([server]) => server.key,
        (error) => error.code,
      );
      expect(['a', 'invalid_config']).toContain(outcome);
    }),
    { seed: 1, numRuns: 300 },
  );
});
