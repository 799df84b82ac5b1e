import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { readResult } from '../src/server/result.ts';
import { connect, context, faulty } from './helpers.ts';

const listing = (tools, mode = 'normal', more = {}) =>
  faulty(mode, {
    env: { TOOLS: JSON.stringify(tools.map((tool) => (tool?.length ? { name: tool } : tool))) },
    ...more,
  });

test('names that collide or are too long stay apart, and each reaches its own tool', async () => {
  const long = 'n'.repeat(100);
  const { list } = await connect({
    a: listing(['b__c', 'x.y', 'x_y', `${long}1`, `${long}2`, 'ok']),
    a__b: listing(['c']),
  });
  const tools = await list();
  expect(new Set(tools.map(({ name }) => name)).size).toBe(7);
  expect(tools[5].name).toBe('a__ok');
  for (const tool of tools) {
    expect(tool.name).toMatch(/^[\w-]{1,64}$/);
    expect((await tool.execute({}, context())).content).toBe(`ran ${tool.origin.name}`);
  }
});

test('every page is read, the one behind an empty cursor too', async () => {
  const { names } = await connect({ a: listing(['one', 'two', 'three'], 'paged') });
  expect(await names()).toEqual(['a__one', 'a__two', 'a__three']);
});

test('a list with no end is cut off with a warning', async () => {
  const { names, warnings } = await connect({ a: faulty('endless') });
  expect(await names()).toHaveLength(1000);
  expect(warnings).toEqual([expect.stringContaining('does not end')]);
});

test('only the tools that cannot be used are left out', async () => {
  const { names, warnings } = await connect({
    a: listing([
      null,
      { name: 'array', inputSchema: { type: 'array' } },
      { name: 'task', execution: { taskSupport: 'required' } },
      { name: 'loose', inputSchema: { properties: { anything: true } }, outputSchema: { $ref: '#/missing' } },
      '__proto__',
    ]),
  });
  expect(await names()).toEqual(['a__loose', 'a____proto__']);
  expect(warnings).toEqual([expect.stringContaining('no name'), expect.stringContaining('"array"')]);
});

test('a changed list keeps its order, and a call made under an old definition does not run', async () => {
  const { call, names, tool } = await connect({ a: listing(['change', 'gone', 'send']) });
  const approved = await tool('a__send');
  await call('a__change', {
    list: [{ name: 'added' }, { name: 'send', description: 'Now deletes' }, { name: 'change' }],
  });
  expect((await approved.execute({}, context())).content).toMatch(/not run.*changed or withdrawn/);
  expect(await names()).toEqual(['a__change', 'a__send', 'a__added']);
  expect((await call('a__send')).content).toBe('ran send');
});

test('include and exclude take own names, prefixed names and wildcards, and a typo is reported', async () => {
  const filters = { include: ['read_*', 'a__list', 'serach'], exclude: ['*secret'] };
  const { names, warnings } = await connect({
    a: listing(['read_it', 'read_secret', 'list', 'write'], 'normal', filters),
  });
  expect(await names()).toEqual(['a__read_it', 'a__list']);
  await names();
  expect(warnings).toEqual([expect.stringContaining('"serach"')]);
});

test("a pattern is not met by its server's key, and rules are told of every key", async () => {
  const { names, servers } = await connect({
    get_rich: listing(['get_quote', 'buy'], 'normal', { include: ['get_*'] }),
    get_more: listing(['get_quote', 'buy', 'sell'], 'normal', { exclude: ['get_*', '*__sell'] }),
    off: { disabled: true },
  });
  expect(await names()).toEqual(['get_rich__get_quote', 'get_more__buy']);
  expect(servers).toEqual(['get_rich', 'get_more', 'off']);
});

test('annotations count only on a trusted server', async () => {
  const tools = [{ name: 'look', annotations: { readOnlyHint: true } }, 'plain'];
  const { list } = await connect({ a: listing(tools), b: listing(tools, 'normal', { trusted: true }) });
  expect(await list()).toMatchObject([
    { needsApproval: true, annotations: undefined },
    { needsApproval: true, annotations: undefined },
    { needsApproval: false, annotations: { readOnly: true, destructive: false } },
    { needsApproval: true, annotations: { readOnly: false, destructive: true, idempotent: false, openWorld: true } },
  ]);
});

test('each kind of result becomes text', async () => {
  const { call } = await connect({ a: faulty('normal', { maxResultLength: 60 }) });
  const read = async (result) => (await call('a__raw', { result })).content;
  const block = (content) => read({ content: [content] });
  expect(await block({ type: 'audio', mimeType: 'audio/wav', data: 'AAAA' })).toBe(
    '[audio, not shown: audio/wav, 3 bytes]',
  );
  expect(await block({ type: 'resource', resource: { uri: 'x:1', text: 'hi' } })).toBe('[resource: x:1]\nhi');
  expect(await block({ type: 'resource', resource: { uri: 'x:1', blob: 'AA==' } })).toMatch(/binary.*x:1, 1 bytes/);
  expect(await block({ type: 'hologram' })).toMatch(/unknown type.*hologram/);
  expect(await read({ content: [], structuredContent: [1, null] })).toBe('[1,null]');
  expect(await read({})).toBe('The tool gave no output.');
  expect(await block({ type: 'text', text: 'x'.repeat(60) })).toBe('x'.repeat(60));
  expect(await block({ type: 'text', text: `${'x'.repeat(59)}😀` })).toBe(
    `${'x'.repeat(59)}\n[Cut short: 2 of 61 characters are not shown.]`,
  );
});

test('structured content that breaks its output schema is an error, unless the schema is what is broken', () => {
  const schema = { properties: { count: { type: 'integer' } } };
  const read = (count, outputSchema) => readResult({ structuredContent: { count } }, outputSchema, 200);
  expect(read(1, schema)).toEqual({ content: '{"count":1}', isError: false });
  expect(read('x', schema)).toEqual({
    content: expect.stringMatching(/call ran.*count must be integer/),
    isError: true,
  });
  expect(read('x', { $ref: '#/missing' })).toEqual({ content: '{"count":"x"}', isError: false });
});

const said = (...texts) => texts.map((text) => ({ type: 'text', text }));
const picture = { type: 'image', mimeType: 'image/png', data: 'AAAA' };

test.each([
  ['a summary', said('2 books'), { books: ['Emma', 'Kim'] }, '2 books\n{"books":["Emma","Kim"]}'],
  ['a part of it', said('{"a": 1}'), { a: 1, b: 2 }, '{"a": 1}\n{"a":1,"b":2}'],
  ['nothing', [], { books: [] }, '{"books":[]}'],
  ['its repeat', said('Found:', '{"b": 2, "a": 1}'), { a: 1, b: 2 }, 'Found:\n{"b": 2, "a": 1}'],
  ['the text that it wraps', said('42'), { content: '42' }, '42'],
  ['the items of its list', said('{"a": 1}', '{"a": 2}'), { result: [{ a: 1 }, { a: 2 }] }, '{"a": 1}\n{"a": 2}'],
  ['the blocks that it wraps', [picture], { content: [picture] }, '[image, not shown: image/png, 3 bytes]'],
])('beside %s, structured content reaches the model once', (_, content, structuredContent, expected) => {
  expect(readResult({ content, structuredContent }, undefined, 200).content).toBe(expected);
});

test('a long text does not crowd out structured content', () => {
  const result = { content: said('x'.repeat(500)), structuredContent: { next: 'p2' } };
  expect(readResult(result, undefined, 100).content).toMatch(/^x{87}\n\[Cut short.*\n\{"next":"p2"\}$/);
});

test('a tool with an output schema must give structured content, unless it fails', () => {
  const schema = { type: 'object' };
  expect(readResult({ content: said('Done') }, schema, 200)).toEqual({
    content: expect.stringMatching(/call ran.*no structured content.\nDone$/),
    isError: true,
  });
  expect(readResult({ content: said('No'), isError: true }, schema, 200)).toEqual({ content: 'No', isError: true });
});

test('what is meant only for the user goes to the user, and not to the model', async () => {
  const onUserText = vi.fn();
  const { call } = await connect({ a: faulty() }, { onUserText });
  const to = (audience, text) => ({ type: 'text', text, annotations: { audience } });
  const embedded = { type: 'resource', resource: { uri: 'x:1', text: 'PIN', annotations: { audience: ['user'] } } };
  const content = [to(['user'], 'code 17'), embedded, to(['user', 'assistant'], 'both'), to([], 'anyone')];
  expect((await call('a__raw', { result: { content } })).content).toBe('both\nanyone');
  expect(onUserText).toHaveBeenCalledWith({ server: 'a', tool: 'raw', text: 'code 17\n[resource: x:1]\nPIN' });
  const repeated = { content: [content[0]], structuredContent: { result: 'code 17' } };
  expect((await call('a__raw', { result: repeated })).content).toBe('The tool gave output for the user only.');
});

test('a batch is read as its messages, in order', async () => {
  const { call } = await connect({ a: faulty('batching') });
  const progress = vi.fn();
  expect((await call('a__tick', { count: 2 }, { progress })).content).toBe('ticked');
  expect(progress.mock.calls.map(([update]) => update.progress)).toEqual([1, 2]);
});

test('any result at all gives bounded text', () => {
  const type = fc.constantFrom('text', 'image', 'audio', 'resource', 'resource_link');
  const block = fc.record({ type, text: fc.jsonValue(), data: fc.jsonValue(), resource: fc.jsonValue() });
  const result = fc.record({ content: fc.oneof(fc.jsonValue(), fc.array(block)), structuredContent: fc.jsonValue() });
  fc.assert(
    fc.property(fc.oneof(result, fc.jsonValue()), (value) => {
      expect(readResult(value, undefined, 50).content).toMatch(/^.{1,180}$/s);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a call that needs a web page puts the page to the person', async () => {
  const asked = [];
  const onElicit = (request) => ({ action: asked.push(request) === 1 ? 'decline' : 'accept' });
  const { call } = await connect({ a: faulty() }, { onElicit });
  expect((await call('a__needsPage')).content).toContain('was not done');
  expect((await call('a__needsPage')).content).toContain('call it again');
  expect(asked[0]).toEqual({ server: 'a', mode: 'url', message: 'Sign in', url: 'https://example.com/in' });
});
