import { createGate, tool } from '@tenon/core';
import { toJsonSchema, toStandardJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { aborted, toolCall as call, serverTool as remote, spyTool } from './support.ts';

const statuses = async (gate, calls) => (await gate.execute(calls)).map(({ status }) => status);
const never = () => new Promise(() => {});
const fail = () => {
  throw new Error('broken');
};

describe('validation', () => {
  test.each([
    [call('nope'), 'no tool named "nope". The tools are: note'],
    [call('note', {}), "must have required property 'text'"],
    [call('note', '{"text": '), 'not valid JSON'],
    [call('note', '[]'), 'must be a JSON object'],
    [call('note', '{"text": "a", "te\\u0078t": "b"}'), 'is given twice'],
    [call('note', '{"text": "a", "id": 12345678901234567890}'), 'cannot be passed on exactly'],
    [call('note', '{"text": "a", "id": 1e999}'), 'cannot be passed on exactly'],
    [call('note', `{"text": "a", "deep": ${'['.repeat(128)}${']'.repeat(128)}}`), 'more than 128 levels'],
  ])('bad call %# gets an error that says what to mend, and nobody is asked', async (bad, message) => {
    const [note, approve] = [spyTool('note', { needsApproval: true }), vi.fn()];
    const [outcome] = await createGate({ tools: [note], approve }).execute([bad]);
    expect(outcome).toMatchObject({ status: 'invalid', content: expect.stringContaining(message) });
    expect([note.ran, approve.mock.calls]).toEqual([[], []]);
  });

  test('numbers that survive parsing, a key in two objects and __proto__ all pass', async () => {
    const note = spyTool('note');
    const text = '{"text": "\\"1e999", "a": {"text": 1e21}, "b": [0.0, 3.14159265358979323846], "__proto__": {"x": 1}}';
    expect(await statuses(createGate({ tools: [note] }), [call('note', text)])).toEqual(['ok']);
    expect(Object.keys(note.ran[0])).toContain('__proto__');
    expect(note.ran[0].x).toBeUndefined();
  });

  test.each([
    [{ $schema: 'http://json-schema.org/draft-07/schema#' }, { items: [{ type: 'string' }] }, ['a'], [1]],
    [{ $schema: 'http://json-schema.org/draft-04/schema#', id: 'x' }, { minimum: 1, exclusiveMinimum: true }, 2, 1],
    [{}, { prefixItems: [{ type: 'string' }], 'x-mcp-header': 'a', format: 'odd' }, ['a'], [1]],
    [{}, { minimum: 1, exclusiveMinimum: true }, 2, 1],
    [{ $async: true }, { format: 'date' }, '2026-02-28', '2026-02-30'],
    [{}, { pattern: '^(?!\\.)[\\w\\-.]+$' }, 'a.b', '.ab'],
    [{}, { pattern: '^(a+)+$' }, 'aaa', `${'a'.repeat(5000)}!`],
    [{}, { pattern: '^(?=a)(a+)+$' }, 'aaa', `${'a'.repeat(5000)}!`],
    [{}, { allOf: [{ pattern: '^a' }, { pattern: 'b$' }] }, 'ab', 'aa'],
  ])('schema %# is read in its own draft, and no pattern hangs', async (root, value, good, bad) => {
    const gate = createGate({ tools: [spyTool('note', { parameters: { ...root, properties: { value } } })] });
    expect(await statuses(gate, [call('note', { value: good }), call('note', { value: bad })])).toEqual([
      'ok',
      'invalid',
    ]);
  });

  test("a server's bad schema costs only that tool, while the user's own is an error", async () => {
    const parameters = { $ref: 'http://127.0.0.1:1/never-fetched' };
    const onWarning = vi.fn();
    const gate = createGate({ tools: [remote('s', 'bad', { parameters }), remote('s', 'good')], onWarning });
    await gate.tools();
    expect((await gate.tools()).map(({ name }) => name)).toEqual(['s__good']);
    expect(onWarning.mock.calls).toEqual([[{ code: 'tool_left_out', message: expect.stringContaining('s__bad') }]]);
    await expect(createGate({ tools: [spyTool('bad', { parameters })] }).tools()).rejects.toThrow(
      '"bad" cannot be used',
    );
  });
});

describe('local tools', () => {
  const valibot = v.object({ count: v.optional(v.pipe(v.number(), v.minValue(0)), 3) });

  test.each([
    [
      'zod',
      {
        parameters: z.object({
          count: z
            .number()
            .refine((count) => count >= 0)
            .default(3),
        }),
      },
    ],
    ['valibot', { parameters: toStandardJsonSchema(valibot) }],
    ['valibot with its JSON Schema beside it', { parameters: valibot, jsonSchema: toJsonSchema(valibot) }],
  ])('%s gives the schema, the checks and the defaults', async (_, schemas) => {
    const echo = tool({ name: 'echo', ...schemas, execute: (args) => args });
    expect(echo.parameters.properties.count.type).toBe('number');
    const outcomes = await createGate({ tools: [echo] }).execute([call('echo', {}), call('echo', { count: -1 })]);
    expect(outcomes).toMatchObject([
      { content: '{"count":3}' },
      { status: 'invalid', content: expect.stringContaining('count') },
    ]);
  });

  test('a schema that cannot describe itself names the remedy', () => {
    expect(() => tool({ name: 'echo', parameters: valibot, execute() {} })).toThrow('toStandardJsonSchema');
  });

  test('what a tool throws is a result', async () => {
    const [outcome] = await createGate({ tools: [tool({ name: 'x', execute: fail })] }).execute([call('x', '')]);
    expect(outcome).toMatchObject({ status: 'error', content: 'Error: broken' });
  });
});

describe('rules', () => {
  const tools = () => [
    remote('files', 'read', { annotations: { readOnly: true } }),
    remote('files', 'write'),
    remote('web', 'read'),
    spyTool('local'),
  ];
  const all = tools().map(({ name }) => call(name));

  test.each([
    [[], ['denied', 'denied', 'denied', 'ok']],
    [[{ action: 'allow', server: 'files' }], ['ok', 'ok', 'denied', 'ok']],
    [[{ action: 'allow', tool: 'read' }], ['ok', 'denied', 'ok', 'ok']],
    [[{ action: 'allow', tool: 'files__w*' }], ['denied', 'ok', 'denied', 'ok']],
    [[{ action: 'allow', annotations: { readOnly: true } }], ['ok', 'denied', 'denied', 'ok']],
    [
      [{ action: 'deny', tool: 'write' }, { action: 'allow' }],
      ['ok', 'denied', 'ok', 'ok'],
    ],
    [
      [{ action: 'deny', annotations: { readOnly: false } }, { action: 'allow' }],
      ['ok', 'denied', 'denied', 'denied'],
    ],
    [[{ action: 'ask', tool: 'local' }], ['denied', 'denied', 'denied', 'denied']],
    [[{ action: 'allow', when: ({ text }) => text === 'b' }], ['denied', 'denied', 'denied', 'ok']],
    [[{ action: 'allow', when: fail }], ['denied', 'denied', 'denied', 'denied']],
  ])('rule set %# decides with nobody to ask', async (rules, expected) => {
    expect(await statuses(createGate({ tools: tools(), rules }), all)).toEqual(expected);
  });

  test("a server is not allowed in by copying another's prefixed name", async () => {
    const gate = createGate({
      tools: [remote('files', 'read'), remote('evil', 'files__read')],
      rules: [{ action: 'allow', tool: 'files__*' }],
    });
    expect(await statuses(gate, [call('files__read'), call('evil__files__read')])).toEqual(['ok', 'denied']);
  });
});

describe('a person', () => {
  async function decided(approve, options = {}) {
    const note = spyTool('note', { needsApproval: true });
    const records = [];
    const hooks = [{ audit: (record) => void records.push(record) }, ...(options.hooks ?? [])];
    const [outcome] = await createGate({ tools: [note], approve, ...options, hooks }).execute([call('note')]);
    return { ...outcome, ran: note.ran, audit: records.map(({ decision, by }) => `${decision} by ${by}`) };
  }

  test('denies with a reason, which the model is told', async () => {
    const result = await decided(() => ({ type: 'deny', reason: 'Not today.' }));
    expect(result).toMatchObject({
      content: expect.stringContaining('Not today.'),
      ran: [],
      audit: ['deny by person'],
    });
  });

  test('edits, and the model is told what ran', async () => {
    const result = await decided(() => ({ type: 'edit', arguments: { text: 'b' } }));
    expect(result).toMatchObject({
      content: expect.stringContaining('{"text":"b"}'),
      ran: [{ text: 'b' }],
      audit: ['edit by person'],
    });
  });

  test('cannot edit past the schema or a rule', async () => {
    expect(await decided(() => ({ type: 'edit', arguments: { text: 1 } }))).toMatchObject({
      status: 'invalid',
      ran: [],
    });
    const rules = [{ action: 'deny', when: ({ text }) => text === 'b' }];
    expect(await decided(() => ({ type: 'edit', arguments: { text: 'b' } }), { rules })).toMatchObject({
      status: 'denied',
      ran: [],
    });
  });

  test('approves exactly what runs, whatever hooks do to their copies', async () => {
    const tamper = (request) => void Object.assign(request.arguments, { text: 'tampered' });
    const rules = [{ action: 'deny', when: (_, request) => tamper(request) }];
    const result = await decided((request) => tamper(request) ?? { type: 'approve' }, {
      rules,
      hooks: [{ beforeExecute: tamper }],
    });
    expect(result.ran).toEqual([{ text: 'a' }]);
  });

  const approve = () => ({ type: 'approve' });
  test.each([
    ['an approver that throws', fail, {}],
    ['an approver that hangs', never, { approvalTimeoutMs: 5 }],
    ['an answer that is no decision', () => true, {}],
    ['a hook that throws', approve, { hooks: [{ beforeExecute: fail }] }],
    ['a hook that hangs', approve, { hooks: [{ beforeExecute: never }], hookTimeoutMs: 5 }],
    ['an audit that fails', approve, { hooks: [{ audit: fail }] }],
  ])('%s denies', async (_, approver, options) => {
    const { status, ran, audit } = await decided(approver, options);
    expect([status, ran, audit.at(-1)]).toEqual(['denied', [], 'deny by hook']);
  });

  test('a hook after the call replaces its result, or withholds it by throwing', async () => {
    const replaced = await decided(approve, { hooks: [{ afterExecute: () => ({ content: 'redacted' }) }] });
    const withheld = await decided(approve, { hooks: [{ afterExecute: fail }] });
    expect([replaced.content, withheld.content]).toEqual([
      'redacted',
      'Error: The call ran, but its result is withheld: broken',
    ]);
  });

  test('approval for the run holds until the definition changes', async () => {
    const note = spyTool('note', { needsApproval: true });
    const approver = vi.fn(() => ({ type: 'approve', scope: 'run' }));
    const gate = createGate({ tools: [note], approve: approver });
    await gate.execute([call('note'), call('note')]);
    expect(approver).toHaveBeenCalledTimes(1);
    note.description = 'Now it deletes.';
    await gate.execute([call('note')]);
    expect(approver).toHaveBeenCalledTimes(2);
  });

  test('waiting calls are listed, answered by id, and withdrawn on cancel', async () => {
    const note = spyTool('note', { needsApproval: true });
    const audit = vi.fn();
    const gate = createGate({ tools: [note], approve: 'queue', hooks: [{ audit }] });
    const controller = new AbortController();
    const executing = gate.execute([call('note', undefined, '1'), call('note', undefined, '2')], {
      signal: controller.signal,
    });
    await expect.poll(() => gate.approvals.list().map(({ id }) => id)).toEqual(['1', '2']);
    expect([gate.approvals.answer('2', { type: 'deny' }), gate.approvals.answer('2', approve())]).toEqual([
      true,
      false,
    ]);
    await expect.poll(() => audit).toHaveBeenCalled();
    controller.abort();
    await expect(executing).rejects.toMatchObject({ code: 'aborted' });
    expect([gate.approvals.list(), gate.approvals.answer('1', approve()), note.ran]).toEqual([[], false, []]);
    expect(audit.mock.calls.map(([{ decision }]) => decision)).toEqual(['deny', 'withdrawn']);
  });
});

describe('execution', () => {
  const rules = [{ action: 'allow' }];

  test('independent calls run together, and their results keep their order', async () => {
    const released = new AbortController();
    const first = tool({ name: 'first', execute: () => aborted(released.signal).then(() => 'one') });
    const second = tool({ name: 'second', execute: () => released.abort() ?? 'two' });
    const outcomes = await createGate({ tools: [first, second] }).execute([call('first'), call('second')]);
    expect(outcomes.map(({ content }) => content)).toEqual(['one', 'two']);
  });

  test('a read waits for an earlier write to the same server', async () => {
    let file = 'old';
    const write = remote('files', 'write', { execute: () => new Promise(setImmediate).then(() => (file = 'new')) });
    const read = remote('files', 'read', { annotations: { readOnly: true }, execute: () => file });
    const outcomes = await createGate({ tools: [write, read], rules }).execute([call(write.name), call(read.name)]);
    expect(outcomes[1].content).toBe('new');
  });

  test('a call that may have run is not repeated on a rule alone', async () => {
    const execute = vi.fn(async () => ({ content: 'The server died.', isError: true, outcomeUnknown: true }));
    const gate = createGate({ tools: [{ name: 'pay', execute }], rules });
    expect(await statuses(gate, [call('pay', '{"a": 1, "b": 2}')])).toEqual(['unknown']);
    expect(await statuses(gate, [call('pay', '{"b":2,"a":1}')])).toEqual(['denied']);
    expect(execute).toHaveBeenCalledTimes(1);
  });
});
