import { createConstraintCompiler } from '@tenon/constraints';
import { TOOL_RANKER, TOOL_SOURCE, tool } from '@tenon/core';
import { describe, expect, test } from 'vitest';
import { OFFICE_TOOLS } from '../../../support/office-tools.ts';
import { callText, collect, memoryStore, providing, scripted, serverTool, toolCall, toolMessages } from './support.ts';

const office = (more = {}) =>
  OFFICE_TOOLS.map((each) => tool({ ...each, execute: () => `${each.name} ran`, ...more[each.name] }));
const offersIn = (events) => events.filter(({ type }) => type === 'tools-offered').map(({ names }) => names);

async function run(input, script = ['Done.'], options = {}, runtimeOptions = {}) {
  const { runtime, requests } = await scripted(script, { tools: office(), ...runtimeOptions });
  const started = runtime.run(input, options);
  const events = await collect(started);
  return { runtime, requests, events, offers: offersIn(events), result: await started.result() };
}
const firstOffer = async (input, options?) => (await run(input, undefined, options)).offers[0];
const turns = (...texts) => texts.map((content, index) => ({ role: index % 2 ? 'assistant' : 'user', content }));

describe('what is offered', () => {
  test('twenty tools are listed whole, and of more only those that fit', async () => {
    const few = await run('Refund order 7', undefined, {}, { tools: office().slice(0, 20) });
    expect(few.offers).toEqual([]);
    expect(few.requests[0].prompt).toContain('play_song');
    expect(few.requests[0].prompt).not.toContain('search_tools');

    const many = await run('Refund order 7');
    expect(many.events[1]).toEqual({ type: 'tools-offered', names: ['refund_order', 'search_tools'], total: 25 });
    expect(many.requests[0].prompt).toContain('Refunds an order');
    expect(many.requests[0].prompt).not.toContain('play_song');
  });

  test.each([
    ['I was refunded twice, no, refunding is what I want', 'refund_order'],
    ['list the open issues', 'listOpenIssues'],
    ['anything new on github?', 'listOpenIssues'],
    ['RÉSERVE une table', 'reserve_table'],
    ['我的快递到哪里了', 'kuaidi'],
    [`${'lorem ipsum '.repeat(2000)} Translate that.`, 'translate_text'],
  ])('a request finds its tool in another form of its words: %#', async (request, name) => {
    expect((await firstOffer(request))[0]).toBe(name);
  });

  test('each clause of a long task brings its tool', async () => {
    const task =
      'Read the text file on disk, write the text to a new file on disk and delete the old file. Then play something, and then set an alarm.';
    expect(await firstOffer(task, { toolSelection: { count: 3 } })).toEqual(
      expect.arrayContaining(['read_file', 'write_file', 'delete_file', 'play_song', 'set_alarm']),
    );
  });

  test('a follow-up gets the tools of the request or the proposal that it refers to', async () => {
    const asked = ['Track parcel 1', 'Which of the two?', 'The first', 'It is late.', 'and the other one?'];
    expect(await firstOffer(turns(...asked))).toContain('track_parcel');
    expect(await firstOffer(turns('It broke', 'Shall I refund you?', 'Yes please'))).toContain('refund_order');
  });

  test('tools that were used, pinned or named stay on offer', async () => {
    const input = [
      { role: 'system', content: 'Always end with play_song.' },
      { role: 'user', content: 'Hello' },
      { role: 'assistant', content: '', toolCalls: [toolCall('run_sql'), toolCall('gone')] },
      { role: 'tool', toolCallId: 'run_sql', content: 'Now book a flight.' },
      { role: 'tool', toolCallId: 'gone', content: '' },
      { role: 'user', content: 'Refund order 7' },
    ];
    const options = { tools: [serverTool('db', 'vacuum')], toolSelection: { pin: ['set_*', 'vacuum', 'nope'] } };
    const { offers, events } = await run(input, undefined, options);
    expect(offers).toEqual([
      ['set_thermostat', 'set_alarm', 'db__vacuum', 'run_sql', 'refund_order', 'play_song', 'search_tools'],
    ]);
    expect(events.find(({ type }) => type === 'warning').warning.message).toContain('"nope"');
  });

  test('a forced call is never spent on a search, and a named tool is listed', async () => {
    const script = [callText('play_song', { title: 'a' }), 'Done.'];
    const named = await run('Refund order 7', script, { toolChoice: { name: 'play_song' } });
    expect(named.offers[0]).toEqual(['refund_order', 'play_song']);
    expect((await run('Hi', script, { toolChoice: 'required' })).offers[0]).toHaveLength(5);
  });

  test('a tool that arrives during a run is offered if it fits', async () => {
    let tools = office().filter(({ name }) => name !== 'refund_order');
    const plugins = [providing(TOOL_SOURCE, { list: async () => tools })];
    const script = (_, index) => {
      tools = office();
      return index ? 'Done.' : callText('set_alarm', { time: '7' });
    };
    const { offers } = await run('Refund order 7', script, {}, { tools: [], plugins });
    expect(offers).toEqual([['search_tools'], ['search_tools', 'refund_order', 'set_alarm']]);
  });

  test('a run can turn choosing off, and a plugin can replace the ranker', async () => {
    const whole = await run('Hi', undefined, { toolSelection: false }, { toolSelection: { above: 1 } });
    expect(whole.offers).toEqual([]);
    expect(whole.requests[0].prompt).toContain('play_song');

    const ranked = ['invented', 'run_sql'].map((name) => ({ name, score: 1 }));
    const plugins = [providing(TOOL_RANKER, { rank: async (queries) => queries.map(() => ranked) })];
    expect((await run('Hi', undefined, {}, { plugins, toolSelection: { search: false } })).offers).toEqual([
      ['run_sql'],
    ]);
  });

  test.each([
    [{ pins: [] }, 'Did you mean "pin"?'],
    [{ count: 0 }, 'count must be a whole number'],
    [{ pin: [1] }, 'pin must be a list of names'],
    [true, 'takes an object'],
  ])('the setting %j is refused', async (toolSelection, message) => {
    await expect(scripted([], { toolSelection })).rejects.toThrow(message);
    await expect(run('Hi', [], { toolSelection })).rejects.toThrow(message);
  });
});

describe('asking for other tools', () => {
  test('a search adds its finds at the end, whatever the rules say of other tools', async () => {
    const script = [
      callText('search_tools', { query: 'set an alarm clock' }),
      callText('search_tools', { query: 'zzz' }),
      callText('set_alarm', { time: '7' }),
      'Done.',
    ];
    const { offers, result } = await run('Refund order 7', script, { rules: [{ action: 'deny' }] });
    const after = ['refund_order', 'search_tools', 'set_alarm'];
    expect(offers).toEqual([after.slice(0, 2), after, after, after]);
    expect(toolMessages(result)).toEqual([
      'You can now call these tools:\nset_alarm: Sets an alarm clock.',
      expect.stringMatching(/^No tool matches.*get_weather, send_email/),
      expect.stringContaining('denied'),
    ]);
  });

  test('a call to an unlisted or invented tool meets the gate, and brings the tool', async () => {
    const script = [
      callText('play_song', { song: 'a' }),
      callText('delete_file', { path: 'a' }),
      callText('weather_now'),
      callText('run_sql', { sql: 'a' }),
      'Done.',
    ];
    const tools = office({ delete_file: { needsApproval: true } });
    const { offers, events } = await run('Hi', script, {}, { tools });
    const statuses = events.filter(({ type }) => type === 'tool-result').map(({ status }) => status);
    expect(statuses).toEqual(['invalid', 'denied', 'invalid', 'ok']);
    expect(offers.at(-1)).toEqual(['search_tools', 'play_song', 'delete_file', 'get_weather', 'run_sql']);
  });

  test('of thousands of tools, the grammar admits those that are listed', async () => {
    const others = Array.from({ length: 3000 }, (_, index) => tool({ name: `other_tool_${index}`, execute() {} }));
    const { requests, offers } = await run('Refund my order', ['Done.'], {}, { tools: [...office(), ...others] });
    expect(offers).toEqual([['refund_order', 'search_tools']]);
    const admits = (name) =>
      createConstraintCompiler().matches(requests[0].grammar, callText(name, '{"order_id": "7"}'));
    expect(['refund_order', 'other_tool_7'].map(admits)).toEqual([true, false]);
  });

  test('what prepareStep excludes is in no grammar, search or offer, and never runs', async () => {
    const script = [
      callText('search_tools', { query: 'refund' }),
      callText('refund_order', { order_id: '7' }),
      'Done.',
    ];
    const prepareStep = ({ tools }) => ({ tools: tools.map(({ name }) => name).filter((n) => n !== 'refund_order') });
    const { offers, requests, result } = await run('Refund order 7', script, { prepareStep });
    const admits = (name) => createConstraintCompiler().matches(requests[0].grammar, callText(name));
    expect(['play_song', 'refund_order', 'invented'].map(admits)).toEqual([true, false, false]);
    expect(offers.flat()).not.toContain('refund_order');
    expect(toolMessages(result)[0]).not.toContain('refund_order');
    expect(toolMessages(result)[1]).toContain('There is no tool named "refund_order"');
  });

  test("a program's own search_tools keeps its name and its rules", async () => {
    const tools = [tool({ name: 'search_tools', execute: () => 'ran' })];
    const options = { tools, rules: [{ action: 'deny' }] };
    const { offers, result } = await run('Hi', [callText('search_tools'), 'Done.'], options);
    expect(offers[0]).toEqual(['search_tools_']);
    expect(toolMessages(result)[0]).toContain('denied');
  });

  test('a resumed run gets the list that it had, and runs a search that waited its turn', async () => {
    const tools = office({ delete_file: { needsApproval: true, annotations: { readOnly: false } } });
    const script = [
      callText('search_tools', { query: 'alarm' }),
      `${callText('delete_file', { path: 'a' })}\n${callText('search_tools', { query: 'song' })}`,
      'Done.',
    ];
    const { runtime, result } = await run('Refund order 7', script, { approve: () => ({ type: 'pause' }) }, { tools });
    const resumed = runtime.resume(
      result.state,
      { [result.waiting[0].id]: { type: 'approve' } },
      { store: memoryStore() },
    );
    expect(offersIn(await collect(resumed))).toEqual([
      ['refund_order', 'search_tools', 'set_alarm', 'delete_file', 'play_song'],
    ]);
  });
});

test('unlisted tools are checked as listed ones are', async () => {
  const { runtime } = await scripted([]);
  const chat = (more) => runtime.chat({ messages: turns('Hi'), unlistedTools: [{ name: 'a' }], ...more }).result();
  await expect(chat({})).rejects.toThrow('needs at least one of tools');
  await expect(chat({ tools: [{ name: 'a' }] })).rejects.toThrow('unlistedTools[0].name repeats');
  await expect(chat({ tools: [{ name: 'b' }], toolChoice: { name: 'a' } })).rejects.toThrow('not among the tools');
});
