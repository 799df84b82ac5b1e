// A support desk to copy: real MCP servers, a stored session, rules, an audit log, and a sub-agent for the handbook.
// Run it with a question, and again with the next. With none it plays a short conversation in a scratch folder.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { type Approver, createRuntime, fileSessions, type RunEvent, subAgent } from '@tenon/core';
import { mcp } from '@tenon/mcp-bridge';
import { standard } from '@tenon/standard';
import { auditLog } from '@tenon/trace';

const given = process.argv.slice(2).join(' ');
const home = given ? 'support-desk' : mkdtempSync(join(tmpdir(), 'support-desk-'));
for (const folder of ['handbook', 'tickets']) mkdirSync(join(home, folder), { recursive: true });
if (!given) writeFileSync(join(home, 'handbook', 'returns.txt'), 'Goods can be returned within 45 days.');

const filesystem = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-filesystem/dist/index.js');
const serve = (folder: string, ...include: string[]) => ({
  command: process.execPath,
  args: [filesystem, join(home, folder)],
  include,
});

// What it reads stays in its own conversation, and only its answer reaches the desk's.
const librarian = subAgent({
  name: 'ask_handbook',
  description: "Answers a question about the shop's policies.",
  system: 'Read returns.txt, and answer from it in one sentence.',
  tools: ['handbook__read_text_file'],
  toolChoice: 'required',
  maxSteps: 3,
});

/** JSON shows control characters as escapes, so that nothing from the model can steer the terminal. */
const shown = (value: unknown) => JSON.stringify(value).replace(/[\p{Cc}\p{Cf}]/gu, encodeURIComponent);

const approve: Approver = async ({ name, arguments: args }, signal) => {
  if (!process.stdin.isTTY) return { type: 'deny', reason: 'Nobody is at the desk.' };
  const terminal = createInterface(process.stdin, process.stderr);
  const answer = await terminal
    .question(`Run ${name} ${shown(args)}? [y/N] `, { signal })
    .finally(() => terminal.close());
  return { type: answer === 'y' ? 'approve' : 'deny' };
};

function show(event: RunEvent, indent = ''): void {
  if (event.type === 'sub-agent') show(event.event, `${indent}  `);
  if (event.type === 'decision')
    console.log(`${indent}${shown(event.record.name)}: ${event.record.decision}, by ${event.record.by}`);
  if (event.type === 'done') console.log(`${indent}${shown(event.result.text)}`);
}

const runtime = await createRuntime({
  plugins: [
    standard(),
    mcp({ servers: { handbook: serve('handbook', 'read_text_file'), tickets: serve('tickets', 'write_file') } }),
    auditLog(join(home, 'audit.jsonl')),
  ],
  tools: [librarian],
  rules: [
    { action: 'allow', server: 'handbook' },
    {
      action: 'deny',
      server: 'tickets',
      when: ({ path }) => !String(path).endsWith('.txt'),
      reason: 'A ticket is a .txt file.',
    },
  ],
  approve,
});

try {
  const session = runtime.session({ name: 'desk', store: fileSessions(join(home, 'sessions')) });
  const turns = given ? [given] : ['Ask the handbook how long goods can be returned.', 'Write that to ticket-1.txt.'];
  for (const turn of turns) {
    console.log(`> ${turn}`);
    const run = session.run(turn, {
      parallelToolCalls: false,
      prepareStep: ({ tools }) => ({
        tools: tools.filter(({ origin }) => origin?.server !== 'handbook').map(({ name }) => name),
      }),
    });
    await run.forEach(show);
  }
} finally {
  await runtime.dispose();
  if (!given) rmSync(home, { recursive: true });
}
