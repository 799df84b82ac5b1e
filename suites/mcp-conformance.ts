// Runs the client scenarios of @modelcontextprotocol/conformance 0.1.16 against the bridge.
// The harness needs Node 22, so it stays out of the workspace. The client runs on the Node that runs this file.
// Usage: mcp-conformance.ts NODE_22 FOLDER, after `npm install --prefix FOLDER @modelcontextprotocol/conformance@0.1.16`
import { match, ok } from 'node:assert';
import { resolve } from 'node:path';
import { run } from './commands.ts';
import { check } from './report.ts';

const SCENARIOS = ['initialize', 'tools_call', 'elicitation-sep1034-client-defaults', 'sse-retry'];

const [node, folder] = process.argv.slice(2);
ok(node && folder, 'Give the path of Node 22, and the folder in which the harness is installed.');
const harness = resolve(folder, 'node_modules', '@modelcontextprotocol', 'conformance', 'dist', 'index.js');
const client = `"${process.execPath}" --import tsx suites/mcp-conformance-client.ts`;

for (const scenario of SCENARIOS) {
  await check(scenario, async () => {
    const { stdout, stderr } = await run(node, [harness, 'client', '--command', client, '--scenario', scenario]);
    match(stdout + stderr, /Passed: ([1-9]\d*)\/\1, 0 failed/);
  });
}
