import { fileSessions, memorySessions, readSession, tool } from '@tenon/core';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { aborted, callText, collect, scratch, scripted, spyTool, toolMessages } from './support.ts';

const note = (text) => callText('note', { text });
const said = (messages) => messages.map(({ role, content }) => `${role}: ${content}`);
const pause = () => ({ type: 'pause' });
const approving = ({ waiting }) => Object.fromEntries(waiting.map(({ id }) => [id, { type: 'approve' }]));

/** A store whose process dies at its nth write: that write and all later ones are lost. */
function dyingAt(store, nth) {
  let writes = 0;
  const open = async (...args) => {
    const writer = await store.open(...args);
    const append = (entry) => (++writes < nth ? writer.append(entry) : Promise.reject(new Error('killed')));
    return { ...writer, append };
  };
  return { ...store, open };
}

describe.each([
  ['in memory', memorySessions],
  ['in files', () => fileSessions(scratch())],
])('a session %s', (_, newStore) => {
  test('goes on in another runtime, and keeps its system message until a run gives another', async () => {
    const options = { name: 'a', store: newStore() };
    const first = await scripted(['One.', 'Three.']);
    const second = await scripted(['Two.']);
    const session = first.runtime.session(options);
    await session.run('1', { system: 'Monday.' }).result();
    await second.runtime.session(options).run('2').result();
    const { messages } = await session.run('3', { system: 'Tuesday.' }).result();
    expect(second.requests[0].prompt).toMatch(/Monday.*1.*One.*2/s);
    expect(messages.map(({ content }) => content).join(' ')).toBe('Tuesday. 1 One. 2 Two. 3 Three.');
    const record = await session.read();
    expect(record).toMatchObject({ status: 'idle', context: messages });
    expect(record.messages.map(({ content }) => content).join(' ')).toBe('Monday. 1 One. 2 Two. Tuesday. 3 Three.');
  });

  test('is cleared with its record kept, and removed for every holder', async () => {
    const options = { name: 'a', store: newStore() };
    const { runtime } = await scripted(() => 'Yes.');
    const [session, other] = [runtime.session(options), runtime.session(options)];
    await session.run('1').result();
    await session.clear();
    expect((await session.run('2').result()).messages).toHaveLength(2);
    expect((await session.read()).messages).toHaveLength(4);
    expect(await options.store.list()).toMatchObject([{ name: 'a' }]);
    expect([await other.remove(), await other.remove(), await options.store.list()]).toEqual([true, false, []]);
    for (const text of 'xyz') await other.run(text).result();
    expect(said((await session.run('3').result()).messages)[0]).toBe('user: x');
  });

  test('refuses a second run, and takes one straight after a cancelled run whose tool never returns', async () => {
    const stuck = tool({ name: 'note', execute: () => new Promise(() => {}) });
    const { runtime } = await scripted([note('a'), 'Yes.'], { tools: [stuck] });
    const options = { name: 'a', store: newStore() };
    for await (const { type } of runtime.session(options).run('1')) {
      if (type !== 'tool-start') continue;
      await expect(runtime.session(options).run('2').result()).rejects.toMatchObject({ code: 'busy' });
      break;
    }
    const result = await runtime.session(options).run('3').result();
    expect(result.messages.map(({ role }) => role).join(' ')).toBe('user assistant tool assistant user assistant');
    expect(toolMessages(result)).toEqual([expect.stringContaining('Outcome unknown')]);
  });

  test('is paused in one runtime and resumed in another, once', async () => {
    const spy = spyTool('note', { needsApproval: true });
    const options = { name: 'a', store: newStore() };
    const first = await scripted([note('a')], { tools: [spy], approve: pause });
    const paused = await first.runtime.session(options).run('Go').result();
    const { runtime } = await scripted(['Done.'], { tools: [spy] });
    const session = runtime.session(options);
    expect(() => runtime.resume(paused.state, approving(paused))).toThrow('belongs to the session "a"');
    await expect(session.resume({ nope: { type: 'approve' } }).result()).rejects.toThrow('No call with the id');
    expect(await session.read()).toMatchObject({ status: 'paused', waiting: paused.waiting });
    const events = await collect(session.resume(approving(paused)));
    expect(events.find(({ type }) => type === 'step').runId).toBe(paused.state.runId);
    await expect(session.resume(approving(paused)).result()).rejects.toThrow('is not paused');
    expect(spy.ran).toEqual([{ text: 'a' }]);
  });
});

test('a named session lasts as long as its runtime, and one with no name is its own', async () => {
  const { runtime } = await scripted(() => 'Yes.');
  const lengths = [];
  for (const options of [{ name: 'a' }, { name: 'a' }, undefined, undefined]) {
    lengths.push((await runtime.session(options).run('Go').result()).messages.length);
  }
  expect(lengths).toEqual([2, 4, 2, 2]);
});

test.each(['resume', 'run'])('after a kill at any write, %s() loses no step and repeats no call', async (how) => {
  // The model makes each call until it has seen it succeed, so only the gate can keep one from repeating.
  const script = ({ prompt }) => {
    const due = ['a', 'b', 'c'].filter((text) => !prompt.includes(`wrote ${text}`));
    return prompt.includes('may have run already') ? 'Unsure.' : due.slice(0, 2).map(note).join('') || 'Done.';
  };
  const endings = new Set();
  for (let nth = 2; nth <= 13; nth++) {
    const ran = [];
    const write = tool({ name: 'note', annotations: {}, execute: ({ text }) => ran.push(text) && `wrote ${text}` });
    const { runtime } = await scripted(script, { tools: [write] });
    const store = memorySessions();
    const run = runtime.session({ name: 'a', store: dyingAt(store, nth) }).run('Go');
    if (await run.result().catch(({ code }) => void expect(code).toBe('write_failed'))) continue;
    const finished = (await store.read('a', 0)).flatMap(({ record }) => record?.content ?? []);
    const session = runtime.session({ name: 'a', store });
    const result = await (how === 'run' ? session.run('Go on') : session.resume()).result();
    endings.add(result.text);
    expect(ran).toEqual([...new Set(ran)]);
    expect(toolMessages(result)).toEqual(expect.arrayContaining(finished));
    expect(result.messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id))).toEqual(
      result.messages.flatMap(({ toolCallId }) => toolCallId ?? []),
    );
    expect((await session.read()).messages).toEqual(result.messages);
  }
  expect([...endings].sort()).toEqual(['Done.', 'Unsure.']);
});

test('a turn that fails before any call is taken back by the next, or tried again by resume()', async () => {
  const { runtime } = await scripted(['One.', new Error('down'), 'Two.', 'Three.'], { engine: { contextLength: 500 } });
  const session = runtime.session();
  await session.run('1').result();
  await expect(session.run('2').result()).rejects.toThrow('down');
  await session.resume().result();
  await expect(session.run('x'.repeat(900)).result()).rejects.toThrow();
  await expect(session.run([{ role: 'robot', content: '' }]).result()).rejects.toThrow('role');
  const { messages } = await session.run('3').result();
  expect(messages.map(({ content }) => content).join(' ')).toBe('1 One. 2 Two. 3 Three.');
});

test('a new message drops the calls that wait, with a warning', async () => {
  const spy = spyTool('note', { needsApproval: true });
  const { runtime } = await scripted([note('a'), 'Fine.'], { tools: [spy], approve: pause });
  const session = runtime.session();
  const paused = await session.run('Go').result();
  const events = await collect(session.run('Never mind'));
  expect(events[0].warning.code).toBe('calls_dropped');
  expect(toolMessages(events.at(-1).result)).toEqual([expect.stringContaining('did not run')]);
  await expect(session.resume(approving(paused)).result()).rejects.toMatchObject({ code: 'invalid_state' });
  expect(spy.ran).toEqual([]);
});

test('an approval of a question that has since changed runs nothing', async () => {
  const parameters = z.object({ dollars: z.number().transform((dollars) => dollars * 100) });
  const spy = spyTool('note', { needsApproval: true, parameters });
  const { runtime } = await scripted([callText('note', { dollars: 1 }), 'Done.'], { tools: [spy] });
  const session = runtime.session();
  const first = await session.run('Go', { approve: pause }).result();
  const second = await session.resume({ [first.waiting[0].id]: { type: 'edit', arguments: { dollars: 7 } } }).result();
  await expect(session.resume(approving(first)).result()).rejects.toThrow('No call with the id');
  await session.resume(approving(second)).result();
  expect(spy.ran).toEqual([{ dollars: 700 }]);
});

test('a result that is shortened for the model stays whole in the record', async () => {
  const read = tool({ name: 'note', execute: () => 'a'.repeat(5000) });
  const { runtime } = await scripted([note('a'), 'Done.'], { tools: [read], engine: { contextLength: 3000 } });
  const store = memorySessions();
  await runtime.session({ name: 'a', store }).run('Go').result();
  const { messages, context } = await readSession(store, 'a');
  expect([messages[2].content.length, context[2].content.length < 3000]).toEqual([5000, true]);
});

test('disposing of the runtime lets go of the session', async () => {
  const options = { name: 'a', store: memorySessions() };
  const slow = tool({
    name: 'note',
    execute: (_, { signal }) => Promise.all([aborted(signal), first.runtime.dispose()]),
  });
  const first = await scripted([note('a')], { tools: [slow] });
  await expect(first.runtime.session(options).run('Go').result()).rejects.toMatchObject({ code: 'disposed' });
  const { runtime } = await scripted(['Yes.']);
  expect((await runtime.session(options).run('Well?').result()).text).toBe('Yes.');
});

test('options that a session does not know are refused', async () => {
  const { runtime } = await scripted([]);
  expect(() => runtime.session({ id: 'a' })).toThrow('no option "id"');
  expect(() => runtime.session({ store: { read() {} } })).toThrow('no method "open"');
  for (const name of ['', ' ', 'a\nb', 'é'.repeat(41)]) expect(() => runtime.session({ name })).toThrow('name must');
});
