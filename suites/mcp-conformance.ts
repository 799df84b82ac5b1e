// Runs the client scenarios of @modelcontextprotocol/conformance 0.1.16 against the bridge.
// The harness needs Node 22, so it stays out of the workspace. The client runs on the Node that runs this file.
// Its mock servers listen on every interface for the second that each lives, unless given a network namespace.
// Usage: mcp-conformance.ts NODE_22 FOLDER [SCENARIO...]
// after `npm install --prefix FOLDER @modelcontextprotocol/conformance@0.1.16`
import { match, ok } from 'node:assert';
import { resolve } from 'node:path';
import { run } from '../support/commands.ts';
import { check } from './report.ts';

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

const [node, folder, ...chosen] = process.argv.slice(2);
ok(node && folder, 'Give the path of Node 22, and the folder in which the harness is installed.');
const harness = resolve(folder, 'node_modules', '@modelcontextprotocol', 'conformance', 'dist', 'index.js');
const client = `"${process.execPath}" --import tsx suites/mcp-conformance-client.ts`;

for (const scenario of chosen.length > 0 ? chosen : SCENARIOS) {
  await check(scenario, async () => {
    const { stdout, stderr } = await run(node, [harness, 'client', '--command', client, '--scenario', scenario]);
    match(stdout + stderr, /Passed: ([1-9]\d*)\/\1, 0 failed/);
  });
}
