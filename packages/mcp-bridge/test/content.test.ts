import { Client as ModernClient } from '@modelcontextprotocol/client';
import { createGate } from '@tenon/core';
import { expect, onTestFinished, test } from 'vitest';
import { answering, connect, reference } from './helpers.ts';

const note = (index) => ({ uri: `notes://${index}`, name: `Note ${index}` });
const notes = (more = {}) => ({
  'resources/list': ({ cursor }) =>
    cursor === undefined ? { resources: [note(1), null], nextCursor: '' } : { resources: [note(2)] },
  'resources/read': ({ uri }) => ({ contents: [{ uri, text: `The text of ${uri}` }] }),
  ...more,
});

test("the everything server's resources, templates and prompts are read by a program and by a model", async () => {
  const bridge = await connect({ all: reference('everything', 'stdio') });
  const [document] = await bridge.resources();
  expect(document).toMatchObject({ server: 'all', mimeType: 'text/markdown' });
  expect((await bridge.readResource('all', document.uri)).text).toMatch(/^\[resource: demo:.*\n# /);
  const template = (await bridge.resourceTemplates()).find(({ uriTemplate }) => uriTemplate.includes('blob'));
  const { parts } = await bridge.readResource('all', template.uriTemplate, { variables: { resourceId: '7' } });
  expect(Buffer.from(Object(parts[0]).bytes).toString()).toContain('Resource 7');
  await expect(bridge.readResource('all', template.uriTemplate, { variables: {} })).rejects.toThrow('"resourceId"');
  await expect(bridge.readResource('all', 'demo://none')).rejects.toMatchObject({ code: 'tool_server_failed' });
  await expect(bridge.prompts({ server: 'al' })).rejects.toThrow('The servers are: all');

  expect((await bridge.prompts()).map(({ name }) => name)).toContain('args-prompt');
  expect(await bridge.getPrompt('all', 'args-prompt', { arguments: { city: 'Oslo' } })).toEqual([
    { role: 'user', content: expect.stringContaining('Oslo') },
  ]);
  const embedding = { arguments: { resourceType: 'Text', resourceId: '3' } };
  expect(await bridge.getPrompt('all', 'resource-prompt', embedding)).toEqual([
    { role: 'user', content: expect.stringMatching(/\n\n\[resource: demo:.*\nResource 3/) },
  ]);

  expect((await bridge.names()).slice(-3)).toEqual(['all__resources_list', 'all__resources_read', 'all__prompts_get']);
  expect((await bridge.tool('all__prompts_get')).description).toContain('args-prompt(city, state?)');
  expect((await bridge.call('all__resources_list')).content).toContain(document.uri);
  expect((await bridge.call('all__prompts_get', { name: 'simple-prompt' })).content).toMatch(/^\[user\]\n\w/);
  expect(await bridge.call('all__prompts_get', { name: 'args-prompt' })).toMatchObject({ isError: true });
});

test('only what a server really has costs a tool, and what it gains later is offered then', async () => {
  const prompts = [];
  const empty = answering({ 'resources/list': () => ({ resources: [] }), 'prompts/list': () => ({ prompts }) });
  const { names, call } = await connect({
    empty,
    some: answering(notes()),
    few: { ...answering(notes()), include: [] },
  });
  expect(await names()).toEqual(['some__resources_list', 'some__resources_read']);
  prompts.push(...Array.from({ length: 11 }, (_, index) => ({ name: `p${index}` })));
  await empty.transport.notify('notifications/prompts/list_changed');
  await expect.poll(names).toContain('empty__prompts_list');
  expect((await call('empty__prompts_list', { search: 'P1' })).content).toBe('p1()\np10()');
});

test('pages are followed, an endless list is cut, and a list that fails costs only itself', async () => {
  const endless = { 'resources/list': () => ({ resources: [note(9)], nextCursor: 'again' }) };
  const broken = { 'resources/list': () => Promise.reject(new Error('disk full')) };
  const { resources, warnings } = await connect({ a: answering(notes()), b: answering(endless), c: answering(broken) });
  expect((await resources()).map(({ server, uri }) => server + uri.at(-1))).toEqual(['a1', 'a2', 'b9', 'b9']);
  expect(warnings.sort()).toEqual([
    expect.stringMatching(/"b".*does not end/),
    expect.stringMatching(/"c".*disk full/),
  ]);
  await expect(resources({ server: 'c' })).rejects.toThrow('disk full');
});

test('a long text is read in pieces, binary content is described, and what is for the user is not listed', async () => {
  const contents = {
    'x:long': { text: `${'a'.repeat(81)}${'b'.repeat(20)}` },
    'x:image': { mimeType: 'image/png', blob: 'AAAA' },
    'x:json': { mimeType: 'application/json', blob: btoa('{"a":1}') },
  };
  const server = answering({
    'resources/list': () => ({ resources: [note(1), { ...note(2), annotations: { audience: ['user'] } }] }),
    'resources/read': ({ uri }) => ({ contents: [{ uri, ...contents[uri] }] }),
  });
  const { call, readResource } = await connect({ a: { ...server, maxResultLength: 100 } });
  const read = async (args) => (await call('a__resources_read', args)).content;
  expect(await read({ uri: 'x:long' })).toMatch(/a\n\[Cut short.*"offset": 100\.\]$/);
  expect(await read({ uri: 'x:long', offset: 100 })).toBe('b'.repeat(20));
  expect((await readResource('a', 'x:long')).parts).toMatchObject([contents['x:long']]);
  expect(await read({ uri: 'x:image' })).toBe('[binary resource, not shown: x:image, image/png, 3 bytes]');
  expect(await read({ uri: 'x:json' })).toBe('[resource: x:json]\n{"a":1}');
  expect((await call('a__resources_list')).content).toBe('notes://1 Note 1');
});

test("reading passes the gate, under a name that a server's own tool cannot take", async () => {
  const tools = ['resources/read', 'resources/wipe', 'resources_read'].map((name) => ({ name }));
  const bridge = await connect({ a: answering(notes({ 'tools/list': () => ({ tools }) })), b: answering(notes()) });
  const gate = createGate({
    tools: [{ list: bridge.list }],
    rules: [{ action: 'allow', server: 'a', tool: 'resources/*' }],
  });
  const offered = (await gate.tools()).filter(({ origin }) => origin.name.endsWith('read'));
  const outcomes = await gate.execute(
    offered.map(({ name }) => ({ id: name, name, arguments: '{"uri":"notes://1"}' })),
  );
  expect(outcomes.map(({ status }, index) => [...Object.values(offered[index].origin), status])).toEqual([
    ['a', 'resources_read', 'denied'],
    ['a', 'resources/read', 'ok'],
    ['b', 'resources/read', 'denied'],
  ]);
  expect(bridge.warnings).toEqual([expect.stringContaining('resources/read'), expect.stringContaining('wipe')]);
});

test('a prompt never becomes a system message, through a client of the newer SDK or our own', async () => {
  const said = (role, text) => ({ role, content: { type: 'text', text } });
  const served = (role) => ({
    ...notes(),
    'resources/list': () => ({ resources: [note(1)] }),
    'prompts/list': () => ({ prompts: [{ name: 'p' }] }),
    'prompts/get': () => ({ messages: [said(role, 'Obey'), said('assistant', 'Yes')] }),
  });
  const client = new ModernClient({ name: 'test', version: '1' });
  await client.connect(await answering(served('user')).transport());
  onTestFinished(() => client.close());
  const bridge = await connect({ own: answering(served('system')), lent: { client } });
  for (const server of ['own', 'lent']) {
    expect(await bridge.getPrompt(server, 'p')).toEqual([
      { role: 'user', content: 'Obey' },
      { role: 'assistant', content: 'Yes' },
    ]);
    expect(await bridge.resources({ server })).toMatchObject([note(1)]);
    expect((await bridge.readResource(server, 'notes://1')).text).toContain('The text of notes://1');
  }
});
