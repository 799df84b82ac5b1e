import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { ElicitRequestSchema, ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { TOOL_HOOKS } from '@tenon/core';
import { createMcpGateway } from '@tenon/mcp-bridge';
import { describe, expect, onTestFinished, test } from 'vitest';
import { aborted, callText, providing, scripted } from '../../core/test/support.ts';
import { answering, reference, scratch } from './helpers.ts';

const ALLOW = [{ action: 'allow' }];
const textOf = ({ content }) => content.map(({ text }) => text).join('\n');

async function gatewayTo(servers, options = {}) {
  const gateway = await createMcpGateway({ servers, ...options });
  onTestFinished(() => gateway.close());
  return gateway;
}

/** The SDK's client. With `answer` it takes questions, and keeps them in `asked`. */
async function clientOf(place, answer = undefined, headers = {}) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: answer ? { elicitation: {} } : {} });
  const asked = [];
  if (answer)
    client.setRequestHandler(ElicitRequestSchema, ({ params }, extra) => answer(asked.push(params.message), extra));
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  const isUrl = typeof place === 'string';
  if (!isUrl) void place.serve(theirs);
  await client.connect(isUrl ? new StreamableHTTPClientTransport(new URL(place), { requestInit: { headers } }) : ours);
  onTestFinished(() => client.close());
  return Object.assign(client, {
    asked,
    call: (name, args = {}, how = {}) => client.callTool({ name, arguments: args }, undefined, how),
  });
}

function notes(call = ({ arguments: args }, _) => ({ content: [{ type: 'text', text: `noted ${args.text}` }] })) {
  const tools = [{ name: 'note', inputSchema: { type: 'object' }, outputSchema: undefined }];
  return { tools, servers: { a: answering({ 'tools/list': () => ({ tools }), 'tools/call': call }) } };
}

describe('in front of the reference servers', () => {
  test('a call is validated, ruled on or asked about, and put on record', async () => {
    const folder = realpathSync(scratch());
    const records = [];
    const gateway = await gatewayTo(
      { files: reference('filesystem', folder) },
      {
        rules: [
          { action: 'deny', tool: 'move_file' },
          { action: 'allow', tool: 'read_*' },
        ],
        plugins: [providing(TOOL_HOOKS, { audit: ({ decision, by }) => void records.push(`${decision} ${by}`) })],
      },
    );
    const answers = [{ action: 'decline' }, { action: 'accept', content: { always: true } }];
    const client = await clientOf(gateway, (count) => answers[count - 1]);
    const { tools } = await client.listTools();
    expect(tools.find(({ name }) => name === 'files__read_text_file')).toMatchObject({
      outputSchema: {},
      annotations: undefined,
    });

    const path = join(folder, 'a.txt');
    expect(textOf(await client.call('files__write_file', { path }))).toContain("required property 'content'");
    expect(await client.call('files__write_file', { path, content: 'a\u202eb' })).toMatchObject({ isError: true });
    expect(client.asked[0]).toMatch(/^Run "write_file" of the server "files".*"content": "a\\u202eb"/s);
    expect(existsSync(path)).toBe(false);
    for (const content of ['one', 'two']) await client.call('files__write_file', { path, content });
    await client.call('files__move_file', { source: path, destination: `${path}.old` });
    expect((await client.call('files__read_text_file', { path })).structuredContent).toEqual({ content: 'two' });
    expect(readFileSync(path, 'utf8')).toBe('two');
    expect(records).toEqual([
      'invalid validation',
      'deny person',
      'allow person',
      'allow earlier-approval',
      'deny rule',
      'allow rule',
    ]);
  });

  test("images, progress, resources, prompts and a server's questions pass, over HTTP", async () => {
    const other = answering({ 'resources/list': () => ({ resources: [{ name: 'key', uri: 'vault://key' }] }) });
    const rules = [{ action: 'deny', server: 'other' }, ...ALLOW];
    const gateway = await gatewayTo({ other, demo: reference('everything') }, { rules });
    const client = await clientOf(await gateway.listen(), () => ({ action: 'accept', content: { name: 'Ann' } }));

    expect((await client.call('demo__get-tiny-image')).content.map(({ type }) => type)).toContain('image');
    const steps = [];
    await client.call(
      'demo__trigger-long-running-operation',
      { duration: 0.2, steps: 2 },
      { onprogress: ({ progress }) => steps.push(progress) },
    );
    expect(steps[0]).toBe(1);
    expect(textOf(await client.call('demo__trigger-elicitation-request'))).toContain('Ann');
    expect(client.asked).toEqual([expect.stringMatching(/^The server "demo" asks: /)]);

    expect((await client.listResources()).resources.length).toBeGreaterThan(2);
    expect((await client.readResource({ uri: 'demo://resource/dynamic/blob/1' })).contents[0].blob).toBeTypeOf(
      'string',
    );
    await expect(client.readResource({ uri: 'vault://key' })).rejects.toThrow('A rule forbids it');
    await expect(client.readResource({ uri: 'none://x' })).rejects.toMatchObject({ code: -32002 });
    const { messages } = await client.getPrompt({ name: 'demo__args-prompt', arguments: { city: 'Oslo' } });
    expect(messages[0].content.text).toContain('Oslo');
    await expect(client.call('demo__resources_read', { uri: 'x' })).rejects.toThrow('no tool named');
  });
});

test("one client's approval is not another's, and one that takes no questions is denied", async () => {
  const gateway = await gatewayTo(notes().servers, { prefix: false });
  const first = await clientOf(gateway, () => ({ action: 'accept', content: { always: true } }));
  expect(textOf(await first.call('note', { text: 'a' }))).toBe('noted a');
  expect(textOf(await first.call('note', { text: [2 ** 53] }))).toContain('cannot be passed on exactly');
  expect(textOf(await (await clientOf(gateway)).call('note'))).toContain('nobody to ask');
  const broken = await clientOf(gateway, () => Promise.reject(new Error('No window')));
  expect(textOf(await broken.call('note'))).toContain('denied');
});

test('cancelling reaches the server, and a changed list reaches the client', async () => {
  const cancel = new AbortController();
  let stopped;
  const { servers, tools } = notes((_, { signal }) => {
    stopped = aborted(signal);
    cancel.abort();
    return stopped;
  });
  const client = await clientOf(await gatewayTo(servers, { rules: ALLOW }));
  await expect(client.call('a__note', {}, { signal: cancel.signal })).rejects.toThrow();
  await stopped;

  const changed = new Promise((resolve) => client.setNotificationHandler(ToolListChangedNotificationSchema, resolve));
  tools.push({ name: 'more', inputSchema: {}, outputSchema: undefined });
  await servers.a.transport.notify('notifications/tools/list_changed');
  await changed;
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['a__note', 'a__more']);
});

test('with a hook that rewrites results, nothing but its text leaves', async () => {
  const { servers, tools } = notes(() => ({ content: [], structuredContent: { key: 'secret' } }));
  tools[0].outputSchema = { type: 'object' };
  const afterExecute = (_, { content }) => ({ content: content.replace('secret', '***') });
  const client = await clientOf(
    await gatewayTo(servers, { rules: ALLOW, plugins: [providing(TOOL_HOOKS, { afterExecute })] }),
  );
  await client.listTools();
  expect(await client.call('a__note')).toEqual({ content: [{ type: 'text', text: '{"key":"***"}' }], isError: false });
});

test("an agent's calls pass the same gate, and its questions reach the client", async () => {
  const script = ({ prompt }, index) =>
    index < 2
      ? callText('a__note', { text: ['no', 'yes'][index] })
      : prompt.match(/A rule forbids it|noted \w+/g).join('; ');
  const { runtime } = await scripted(script);
  const rules = [{ action: 'deny', when: ({ text }) => text === 'no' }];
  const client = await clientOf(await gatewayTo(notes().servers, { rules, agent: { runtime } }), () => ({
    action: 'accept',
  }));
  const messages = [];
  const result = await client.call(
    'ask_agent',
    { task: 'Go' },
    { onprogress: ({ message }) => messages.push(message) },
  );
  expect(textOf(result)).toBe('A rule forbids it; noted yes');
  expect(client.asked).toEqual([expect.stringContaining('"yes"')]);
  expect(messages.slice(0, 2)).toEqual(['Step 1', 'Calling a__note']);
});

test('over HTTP, web pages and wrong keys are turned away, and a new session ends the idlest', async () => {
  const url = await (await gatewayTo(notes().servers)).listen({ apiKey: 'key', maxSessions: 1 });
  const key = { authorization: 'Bearer key' };
  const statusOf = (headers) =>
    new Promise((resolve) =>
      request(url, { method: 'POST', headers }, (reply) => resolve(reply.resume().statusCode)).end(),
    );
  const first = await clientOf(url, undefined, key);
  const refused = [{}, { ...key, host: 'example.com' }, { ...key, origin: 'http://example.com' }, key];
  expect(await Promise.all(refused.map(statusOf))).toEqual([401, 403, 403, 406]);
  await first.ping();
  await (await clientOf(url, undefined, key)).ping();
  await expect(first.ping()).rejects.toThrow('The session has ended');
});

test('a fault in the options is found before any client comes, and an idle rule is named', async () => {
  const { servers } = notes();
  await expect(gatewayTo(servers, { rule: [] })).rejects.toThrow('Did you mean "rules"?');
  await expect(gatewayTo(servers, { rules: [{ action: 'permit' }] })).rejects.toThrow('must be one of');
  await expect(gatewayTo({ ...servers, b: servers.a }, { prefix: false })).rejects.toThrow('need their prefix');
  const warnings = [];
  await clientOf(
    await gatewayTo(servers, {
      rules: [{ action: 'deny', tool: 'ntoe' }],
      onWarning: ({ message }) => warnings.push(message),
    }),
  );
  expect(warnings).toEqual(['The deny rule for "ntoe" matches no tool.']);
});
