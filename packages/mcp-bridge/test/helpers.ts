import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { McpError } from '@modelcontextprotocol/sdk/types.js';
import { connectMcp } from '@tenon/mcp-bridge';
import { onTestFinished } from 'vitest';

export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

export const faulty = (mode = 'normal', more = {}) => ({
  command: process.execPath,
  args: [fixture('faulty-server.mjs'), mode],
  ...more,
});

export const reference = (name, ...args) => ({
  command: process.execPath,
  args: [createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
});

/** A server in this process, which answers each method of a table and declares what the table has. */
export function answering(methods, instructions = undefined) {
  const capabilities = Object.fromEntries(Object.keys(methods).map((method) => [method.split('/')[0], {}]));
  const servers = [];
  async function transport() {
    const server = new Server({ name: 'test', version: '1' }, { capabilities, instructions });
    server.fallbackRequestHandler = async ({ method, params }, extra) => {
      if (!methods[method]) throw new McpError(-32601, 'Method not found');
      return methods[method](params ?? {}, extra);
    };
    const [ours, theirs] = InMemoryTransport.createLinkedPair();
    await server.connect(theirs);
    servers.push(server);
    return ours;
  }
  const notify = (method) => Promise.all(servers.map((server) => server.notification({ method })));
  return { transport: Object.assign(transport, { notify }) };
}

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'tenon-mcp-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A file in which the faulty server notes what it did. */
export function journal() {
  const path = join(scratch(), 'journal');
  return {
    env: { JOURNAL: path },
    lines: () => (existsSync(path) ? readFileSync(path, 'utf8').trim().split('\n') : []),
  };
}

export function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    // A container with no init never reaps an orphan, which stays listed though it is dead.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export const context = (more = {}) => ({ callId: '1', signal: new AbortController().signal, progress() {}, ...more });

/** Connects for the length of one test. */
export async function connect(servers, options = {}) {
  const warnings = [];
  const bridge = await connectMcp({ servers, onWarning: ({ message }) => warnings.push(message), ...options });
  onTestFinished(() => bridge.close());
  const tool = async (name) => (await bridge.list()).find((candidate) => candidate.name === name);
  return {
    ...bridge,
    warnings,
    tool,
    names: async () => (await bridge.list()).map(({ name }) => name),
    call: async (name, args = {}, more = {}) => (await tool(name)).execute(args, context(more)),
  };
}
