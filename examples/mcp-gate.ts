// The MCP bridge and the gate with no runtime, for calls that come from any model.
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGate } from '@tenon/core';
import { connectMcp } from '@tenon/mcp-bridge';

const folder = mkdtempSync(join(tmpdir(), 'tenon-gate-'));
const server = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-filesystem/dist/index.js');

// A trusted server's read-only tools run without a question.
const bridge = await connectMcp({
  servers: { files: { command: process.execPath, args: [server, folder], trusted: true } },
});
const gate = createGate({
  tools: [bridge],
  rules: [{ action: 'deny', tool: 'move_file', reason: 'Files stay where they are.' }],
  // In place of a person, who here signs whatever is written.
  approve: (call) => ({
    type: 'edit',
    arguments: { ...call.arguments, content: `${call.arguments.content} (approved)` },
  }),
});
console.log(`Offer your model these ${(await gate.tools()).length} tools, and pass its calls to the gate:`);

const outcomes = await gate.execute([
  { id: '1', name: 'files__write_file', arguments: '{"path": "plan.txt", "content": "Ship on Friday."}' },
  { id: '2', name: 'files__read_text_file', arguments: '{"path": "plan.txt"}' },
  { id: '3', name: 'files__move_file', arguments: '{"source": "plan.txt", "destination": "old.txt"}' },
  { id: '4', name: 'files__read_text_file', arguments: '{"file": "plan.txt"}' },
]);
for (const { call, status, content } of outcomes) console.log(`${call.name} (${status}): ${content}`);

await bridge.close();
rmSync(folder, { recursive: true });
