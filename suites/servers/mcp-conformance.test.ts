// Runs the client scenarios of @modelcontextprotocol/conformance 0.1.16 against the bridge.
// The harness needs Node 22, so it stays out of the workspace. The client runs on the Node that runs this file.
import { match } from 'node:assert';
import { test } from 'vitest';
import { run } from '../../support/commands.ts';
import { builtTenon, onPath, outsideTool } from '../../support/needs.ts';

const AUTH = `metadata-default metadata-var1 metadata-var2 metadata-var3 basic-cimd pre-registration
  scope-from-www-authenticate scope-from-scopes-supported scope-omitted-when-undefined scope-step-up scope-retry-limit
  token-endpoint-auth-basic token-endpoint-auth-post token-endpoint-auth-none
  2025-03-26-oauth-metadata-backcompat 2025-03-26-oauth-endpoint-fallback
  resource-mismatch offline-access-scope offline-access-not-supported client-credentials-jwt client-credentials-basic`;
const SCENARIOS = [
  'initialize',
  'tools_call',
  'elicitation-sep1034-client-defaults',
  'sse-retry',
  ...AUTH.split(/\s+/).map((name) => `auth/${name}`),
];

builtTenon();
const harness = [
  outsideTool('node22/bin/node'),
  outsideTool('conformance/node_modules/@modelcontextprotocol/conformance/dist/index.js'),
];
const client = `"${process.execPath}" --import tsx suites/servers/mcp-conformance-client.ts`;
// The harness's mock servers listen on every interface, so they get a network with only loopback.
const isolated = ['-rn', 'sh', '-c', `"${onPath('ip')}" link set lo up && exec "$@"`, '-', ...harness];

for (const scenario of SCENARIOS) {
  // The harness times the retry, so that scenario runs alone.
  test(scenario, { concurrent: scenario !== 'sse-retry' }, async () => {
    const { stdout, stderr } = await run(onPath('unshare'), [
      ...isolated,
      'client',
      '--command',
      client,
      '--scenario',
      scenario,
    ]);
    match(stdout + stderr, /Passed: ([1-9]\d*)\/\1, 0 failed/);
  });
}
