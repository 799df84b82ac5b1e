// Runs the server scenarios of @modelcontextprotocol/conformance 0.1.16 against `tenon mcp serve`.
import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { programEnv, run } from '../../support/commands.ts';
import { builtTenon, outsideTool } from '../../support/needs.ts';

/** What the gateway does not offer: logging, sampling, completion, subscriptions and resumable streams. */
const NOT_OFFERED = [
  'completion-complete',
  'logging-set-level',
  'resources-subscribe',
  'resources-unsubscribe',
  'server-sse-polling',
  'tools-call-sampling',
  'tools-call-with-logging',
];

builtTenon();
const node = outsideTool('node22/bin/node');
const harness = outsideTool('conformance/node_modules/@modelcontextprotocol/conformance/dist/index.js');

test('the gateway passes every scenario of what it offers', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'tenon-gateway-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const behind = {
    command: node,
    args: ['--experimental-strip-types', join(import.meta.dirname, 'mcp-conformance-server.ts')],
  };
  const config = join(folder, 'mcp.json');
  writeFileSync(config, JSON.stringify({ mcpServers: { behind } }));
  const args = ['mcp', 'serve', '--mcp-config', config, '--port', '0', '--no-prefix', '--allow', '*'];
  const gateway = spawn(process.execPath, ['packages/cli/dist/main.js', ...args], { env: programEnv() });
  onTestFinished(() => void gateway.kill());
  const { value: line } = await createInterface(gateway.stderr)[Symbol.asyncIterator]().next();
  const url = /http:\S+/.exec(line)?.[0] ?? expect.fail(line);

  const [results, expected] = [join(folder, 'results'), join(folder, 'expected.yml')];
  writeFileSync(expected, JSON.stringify({ server: NOT_OFFERED }));
  await run(node, [
    harness,
    'server',
    '--url',
    url,
    '--suite',
    'all',
    '--expected-failures',
    expected,
    '--output-dir',
    results,
  ]);
  const passed = readdirSync(results).filter((name) => {
    const checks: { status: string }[] = JSON.parse(readFileSync(join(results, name, 'checks.json'), 'utf8'));
    return checks.every(({ status }) => status === 'SUCCESS' || status === 'INFO');
  });
  expect(passed).toHaveLength(25);
});
