import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Client as ModernClient } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect, fixture, reference, scratch } from './helpers.ts';

const everything = (more) => ({ ...reference('everything', 'stdio'), exclude: ['gzip-*'], ...more });
const modern = { command: process.execPath, args: [fixture('modern-server.mjs')] };

test('the filesystem server writes, reads and refuses', async () => {
  const folder = scratch();
  const { call, names } = await connect({ files: reference('filesystem', folder) });
  const path = join(folder, 'note.txt');
  expect(await names()).toHaveLength(14);
  await call('files__write_file', { path, content: 'héllo' });
  expect(readFileSync(path, 'utf8')).toBe('héllo');
  expect(await call('files__read_text_file', { path })).toEqual({ content: 'héllo', isError: false });
  expect(await call('files__read_text_file', { path: join(folder, 'none') })).toMatchObject({ isError: true });
});

test('the everything server gives images, links, structure and progress, and inherits no secret', async () => {
  vi.stubEnv('PARENT_SECRET', 'hidden');
  onTestFinished(() => vi.unstubAllEnvs());
  const { call, names } = await connect({ all: everything({ env: { GIVEN: 5, HOME: null } }) });
  expect(await names()).not.toContain('all__trigger-elicitation-request');
  expect(await names()).not.toContain('all__simulate-research-query');
  expect((await call('all__get-tiny-image')).content).toMatch(/\[image, not shown: image\/png, \d+ bytes\]/);
  expect((await call('all__get-resource-links', { count: 1 })).content).toContain('[link to a resource: demo://');
  expect(JSON.parse((await call('all__get-structured-content', { location: 'Chicago' })).content)).toHaveProperty(
    'humidity',
  );
  const { GIVEN, HOME, PARENT_SECRET } = JSON.parse((await call('all__get-env')).content);
  expect([GIVEN, HOME, PARENT_SECRET]).toEqual(['5', undefined, undefined]);
  const progress = vi.fn();
  await call('all__trigger-long-running-operation', { duration: 0.1, steps: 2 }, { progress });
  expect(progress).toHaveBeenLastCalledWith({ progress: 2, total: 2 });
});

test('an elicitation stops the clock, fills defaults, survives a broken hook and is withdrawn on cancel', async () => {
  const cancel = new AbortController();
  const onElicit = vi
    .fn()
    .mockImplementationOnce(() => setTimeout(1700, { action: 'accept', content: { name: 'Tester' } }))
    .mockRejectedValueOnce(new Error('broken hook'))
    .mockImplementationOnce(() => new Promise(() => cancel.abort(new Error('stop'))));
  const { call, warnings } = await connect({ all: everything({ timeoutMs: 1500 }) }, { onElicit });
  const ask = (more) => call('all__trigger-elicitation-request', {}, more);
  expect((await ask()).content).toMatch(/Tester.*"integer": 42/s);
  expect(onElicit.mock.calls[0][0]).toMatchObject({ server: 'all', mode: 'form', schema: { required: ['name'] } });
  expect((await ask()).content).toContain('cancel');
  expect(warnings).toEqual([expect.stringContaining('broken hook')]);
  await expect(ask({ signal: cancel.signal })).rejects.toThrow('stop');
  expect(onElicit.mock.calls[2][1].aborted).toBe(true);
});

test('a server of only the newer protocol is answered with the remedy, which works', async () => {
  const client = new ModernClient({ name: 'test', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  await client.connect(new StdioClientTransport(modern));
  onTestFinished(() => client.close());
  const { call, warnings, close } = await connect({ old: modern, new: { client } });
  expect(warnings).toEqual([expect.stringMatching(/"old".*@modelcontextprotocol\/client.*"client"/)]);
  expect(await call('new__double', { value: 21 })).toEqual({ content: '42', isError: false });
  await close();
  expect((await client.listTools()).tools).toHaveLength(1);
});

test('a ready-made transport and a borrowed client both follow a changing list', async () => {
  const serve = async () => {
    const server = new McpServer({ name: 'memory', version: '1' });
    const register = (name) => server.registerTool(name, {}, () => ({ content: [{ type: 'text', text: name }] }));
    const [ours, theirs] = InMemoryTransport.createLinkedPair();
    register('first');
    await server.connect(theirs);
    return { transport: ours, register };
  };
  const [a, b] = [await serve(), await serve()];
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(b.transport);
  const { call, names } = await connect({ a: { transport: a.transport }, b: { client } });
  a.register('second');
  b.register('second');
  await expect.poll(names).toEqual(['a__first', 'a__second', 'b__first', 'b__second']);
  expect((await call('b__second')).content).toBe('second');
});
