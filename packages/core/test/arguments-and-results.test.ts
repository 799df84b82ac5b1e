import { createGate, tool } from '@tenon/core';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { spyTool, toolCall } from './support.ts';

describe('arguments', () => {
  const cents = z.number().transform((dollars) => dollars * 100);

  test('a rule sees defaults', async () => {
    const purge = spyTool('purge', { parameters: z.object({ days: z.number().default(365) }) });
    const gate = createGate({ tools: [purge], rules: [{ action: 'deny', when: ({ days }) => days > 30 }] });
    await gate.execute([toolCall('purge', {}), toolCall('purge', { days: null }), toolCall('purge', { days: 3 })]);
    expect(purge.ran).toEqual([{ days: 3 }]);
  });

  test('the schema is applied once, and all see its value as JSON', async () => {
    const at = z.string().transform((text) => new Date(text));
    const pay = spyTool('pay', { parameters: z.object({ cents, at, nonce: z.number().default(Math.random) }) });
    const seen = [];
    const see = (args) => seen.push(args);
    const gate = createGate({
      tools: [pay],
      rules: [{ action: 'ask', when: see }],
      approve: (request) => see(request.arguments) && { type: 'approve' },
      hooks: [
        {
          audit: (record) => void see(record.resolvedArguments),
          beforeExecute: (request) => void see(request.arguments),
          afterExecute: (request) => void see(request.arguments),
        },
      ],
    });
    const onEvent = (event) => event.type === 'tool-start' && see(event.arguments);
    await gate.execute([toolCall('pay', { cents: 5, at: '2026-01-02', junk: 1 })], { onEvent });
    expect(pay.ran).toEqual([{ cents: 500, at: new Date('2026-01-02'), nonce: expect.any(Number) }]);
    expect(seen).toEqual(Array(6).fill(JSON.parse(JSON.stringify(pay.ran[0]))));
  });

  test.each([
    ['what it leaves alone is not transformed again', { note: ' b ' }, [500], { cents: 500, note: 'b' }],
    ['a value that the schema scales is shown before it runs', { cents: 3 }, [500, 300], { cents: 300, note: 'a' }],
  ])('in an edit, %s', async (_, changes, shown, ran) => {
    const pay = spyTool('pay', { parameters: z.object({ cents, note: z.string().trim() }), needsApproval: true });
    const approve = vi
      .fn(() => ({ type: 'approve' }))
      .mockImplementationOnce((request) => ({ type: 'edit', arguments: { ...request.arguments, ...changes } }));
    await createGate({ tools: [pay], approve }).execute([toolCall('pay', { cents: 5, note: 'a' })]);
    expect([approve.mock.calls.map(([request]) => request.arguments.cents), pay.ran]).toEqual([shown, [ran]]);
  });

  test('a tool that is called by another, or with changed arguments, parses its own', async () => {
    const inner = spyTool('inner', { parameters: z.object({ cents }) });
    const outer = tool({ name: 'outer', parameters: z.object({ cents: z.number() }), execute: inner.execute });
    const capped = { ...inner, execute: (_, context) => inner.execute({ cents: 1 }, context) };
    await createGate({ tools: [outer, capped] }).execute([
      toolCall('outer', { cents: 5 }),
      toolCall('inner', { cents: 5 }),
    ]);
    expect(inner.ran.map((args) => args.cents).sort()).toEqual([100, 500]);
  });

  const text = { type: 'string' };
  const parameters = {
    type: 'object',
    properties: {
      needed: text,
      optional: text,
      nullable: { type: ['string', 'null'] },
      rows: { type: 'array', items: { $ref: '#/$defs/row' } },
      map: { type: 'object', additionalProperties: text },
    },
    required: ['needed'],
    $defs: { row: { type: 'object', properties: { unit: { enum: ['m', 'ft'] } } } },
  };

  test.each([
    [{ optional: null, nullable: null }, [{ needed: 'a', nullable: null }]],
    [{ rows: [{ unit: null }] }, [{ needed: 'a', rows: [{}] }]],
    [{ needed: null }, []],
    [{ rows: [null] }, []],
    [{ map: { key: null } }, []],
  ])('null is left out only where it can mean nothing else: %j', async (args, ran) => {
    const note = spyTool('note', { parameters });
    await createGate({ tools: [note] }).execute([toolCall('note', { needed: 'a', ...args })]);
    expect(note.ran).toEqual(ran);
  });
});

describe('results', () => {
  const outcomeOf = async (execute) =>
    (await createGate({ tools: [tool({ name: 'x', execute })] }).execute([toolCall('x')]))[0];
  const cycle = new Map([['id', 1]]);
  cycle.set('self', cycle);
  const shared = { a: 1 };
  const unreadable = Object.defineProperty({ id: 1 }, 'late', { enumerable: true, get: () => JSON.parse('') });

  test.each(
    [
      [{ id: 7n, long: 2n ** 64n }, '{"id":7,"long":"18446744073709551616"}'],
      [cycle, '{"id":1,"self":"[Circular]"}'],
      [[shared, shared], '[{"a":1},{"a":1}]'],
      [new Map([[1, new Set(['a'])]]), '[[1,["a"]]]'],
      [{ at: new Date(0), ratio: Number.NaN, none: undefined }, '{"at":"1970-01-01T00:00:00.000Z","ratio":"NaN"}'],
      [
        { cause: new RangeError('far'), pattern: /a/ },
        '{"cause":{"name":"RangeError","message":"far"},"pattern":"/a/"}',
      ],
      [new Uint8Array([1, 2]).values(), '[1,2]'],
      [unreadable, '{"id":1,"late":"[Unreadable: Unexpected end of JSON input]"}'],
      [undefined, 'Done.'],
    ].map(([value, content]) => [content, () => value]),
  )('a value that a tool returns is a success: %s', async (content, execute) => {
    expect(await outcomeOf(execute)).toMatchObject({ status: 'ok', content });
  });

  test('objects that all refer to each other, or nest without end, are a success too', async () => {
    const nodes = Array.from({ length: 20 }, () => ({}));
    for (const node of nodes) node.others = nodes.filter((other) => other !== node);
    const deep = Array.from({ length: 20_000 }).reduce((inner) => ({ inner }), {});
    for (const value of [nodes, deep]) expect((await outcomeOf(() => value)).status).toBe('ok');
  });

  test.each([
    [{ code: 'E_QUOTA', message: 'Too many.' }, 'Error: Too many. (E_QUOTA)'],
    [{ status: 404 }, 'Error: { status: 404 }'],
    [new AggregateError([new Error('one'), new Error('two')]), 'Error: one; two'],
    ['plain', 'Error: plain'],
  ])('what a tool throws is spelled out (%#)', async (thrown, content) => {
    expect(await outcomeOf(() => Promise.reject(thrown))).toMatchObject({ status: 'error', content });
  });
});

test('events say who decided, and how long a call waited and ran', async () => {
  const hooks = [{ name: 'budget', beforeExecute: ({ id }) => (id === 'late' ? Promise.reject('No.') : undefined) }];
  const rules = [
    { action: 'deny', tool: 'other' },
    { action: 'ask', tool: 'note' },
  ];
  const gate = createGate({ tools: [spyTool('note')], rules, hooks, approve: () => ({ type: 'approve' }) });
  const events = [];
  for (const id of ['early', 'late']) {
    await gate.execute([toolCall('note', undefined, id)], { onEvent: (event) => events.push(event) });
  }
  const asked = { by: 'person', rule: { index: 1, action: 'ask', tool: 'note' }, waitedMs: expect.any(Number) };
  expect(events.flatMap(({ record }) => record ?? [])).toMatchObject([asked, asked, { by: 'hook', hook: 'budget' }]);
  expect(events.filter(({ type }) => type === 'tool-result').map(({ ranMs }) => typeof ranMs)).toEqual([
    'number',
    'undefined',
  ]);
});
