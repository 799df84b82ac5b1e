import { RUN_OPERATOR, tool } from '@tenon/core';
import { reasoning } from '@tenon/reasoning';
import { tap } from 'rxjs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { aborted, callText, collect, providing, scripted, spyTool, toolMessages } from './support.ts';

const noteCall = (text) => callText('note', { text });

test('a run calls tools until the model is done, once however often it is read', async () => {
  const note = spyTool('note');
  const seen = [];
  const plugins = [providing(RUN_OPERATOR, () => tap(({ type }) => seen.push(type)))];
  const { runtime, requests } = await scripted([noteCall('a'), 'Noted.'], { tools: [note], plugins });
  const run = runtime.run('Note a', { system: 'Be brief.' });
  const [events, result] = await Promise.all([collect(run), run.result()]);
  expect(await run.result()).toBe(result);
  expect(result).toMatchObject({ status: 'done', text: 'Noted.', steps: 2 });
  expect(result.messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'tool', 'assistant']);
  expect(result.usage.promptTokens).toBe(requests[0].promptIds.length + requests[1].promptIds.length);
  expect(note.ran).toEqual([{ text: 'a' }]);
  expect(requests[1].prompt).toContain('<tool_response>\nnote ran 1');
  expect(seen.filter((type) => !['text', 'call-delta'].includes(type)).join(' ')).toBe(
    'step start call-start call finish decision tool-start tool-result step start finish done',
  );
  expect(JSON.parse(JSON.stringify(events))).toStrictEqual(events);
});

test('the step limit ends a run with every call answered', async () => {
  const { runtime } = await scripted((_, index) => noteCall(`${index}`), { tools: [spyTool('note')] });
  const result = await runtime.run('Go', { maxSteps: 3 }).result();
  expect([result.status, result.steps, result.messages.at(-1).role]).toEqual(['step-limit', 3, 'tool']);
});

test.each([
  ['invalid', callText('note', { text: 1 }), 'text must be string'],
  ['unknown', callText('nope'), 'The tools are: note'],
  ['malformed', '<tool_call>\n{"name": "note", }\n</tool_call>', 'could not be read'],
  ['only thought of', `<think>${noteCall('a')}`, 'held only reasoning'],
])('a call that is %s is answered, and the model tries again', async (_, bad, complaint) => {
  const note = spyTool('note');
  const options = { tools: [note], plugins: [reasoning()], reasoningParser: 'qwen3' };
  const { runtime, requests } = await scripted([bad, noteCall('b'), 'Done.'], options);
  expect((await runtime.run('Go').result()).status).toBe('done');
  expect(requests[1].prompt).toContain(complaint);
  expect(note.ran).toEqual([{ text: 'b' }]);
});

test('unusable replies in a row end the run', async () => {
  const { runtime } = await scripted((_, index) => callText(`nope${index}`), { tools: [spyTool('note')] });
  expect(await runtime.run('Go', { maxRetries: 2 }).result()).toMatchObject({ status: 'retry-limit', steps: 3 });
});

test('the same failing call is pointed out, and then ends the run', async () => {
  const { runtime } = await scripted(() => noteCall('a'), { tools: [spyTool('note', { needsApproval: true })] });
  const result = await runtime.run('Go').result();
  expect(result.status).toBe('repeating');
  expect(toolMessages(result).map((text) => text.includes('has failed before'))).toEqual([false, true, true]);
});

test('a reply that is cut off ends the run', async () => {
  const { runtime } = await scripted(['A long answer']);
  expect(await runtime.run('Go', { maxTokens: 6 }).result()).toMatchObject({ status: 'length', text: 'A long' });
});

test('a forced choice holds only until a call is made', async () => {
  const { runtime } = await scripted([noteCall('a'), noteCall('b'), 'Done.'], { tools: [spyTool('note')] });
  const starts = (await collect(runtime.run('Go', { toolChoice: 'required' }))).filter(
    ({ type }) => type === 'call-start',
  );
  expect(starts.map(({ pinned }) => pinned)).toEqual([true, false]);
});

test("a step's tools can be chosen, and the gate refuses the others", async () => {
  const [note, wipe] = [spyTool('note'), spyTool('wipe')];
  const { runtime, requests } = await scripted([callText('wipe', { text: 'a' }), 'Done.'], { tools: [note, wipe] });
  await runtime.run('Go', { prepareStep: ({ step }) => (step === 1 ? { tools: ['note'] } : undefined) }).result();
  expect(requests.map(({ prompt }) => prompt.includes('"name":"wipe"'))).toEqual([false, true]);
  expect(wipe.ran).toEqual([]);
});

test('a run can end in a typed answer, which is asked for again if it fails a check', async () => {
  const { runtime, requests } = await scripted(['{"sum": 3}', '{"sum": 4}']);
  const answer = z.object({ sum: z.number().refine((sum) => sum % 2 === 0, 'must be even') });
  expect(await runtime.run('Add', { answer }).result()).toMatchObject({ status: 'done', answer: { sum: 4 } });
  expect(requests[0]).toMatchObject({ grammar: { type: 'value' }, prompt: expect.stringContaining('"sum"') });
  expect(requests[1].prompt).toContain('sum: must be even');
});

test('a full context shortens old tool results first', async () => {
  const read = tool({ name: 'note', execute: ({ text }) => text.repeat(1200) });
  const { runtime } = await scripted([noteCall('a'), noteCall('b'), 'Done.'], {
    tools: [read],
    engine: { contextLength: 3600 },
  });
  const result = await runtime.run('Go').result();
  expect(result.status).toBe('done');
  expect(toolMessages(result)).toEqual([expect.stringMatching(/^a+\n\[The rest/), 'b'.repeat(1200)]);
});

test('a full context that the hook leaves alone is an error', async () => {
  const read = tool({ name: 'note', execute: () => 'a'.repeat(5000) });
  const { runtime } = await scripted([noteCall('a')], { tools: [read], engine: { contextLength: 3000 } });
  await expect(runtime.run('Go', { onContextFull() {} }).result()).rejects.toMatchObject({ code: 'context_overflow' });
});

test('the last reader leaving stops a running tool', async () => {
  let stopped;
  const slow = tool({ name: 'note', execute: (_, { signal }) => (stopped = aborted(signal)) });
  const { runtime, requests } = await scripted([noteCall('a'), 'Done.'], { tools: [slow] });
  for await (const event of runtime.run('Go')) if (event.type === 'tool-start') break;
  expect((await stopped).type).toBe('abort');
  await new Promise(setImmediate);
  expect(requests).toHaveLength(1);
});

test('a reader can answer a question from its event', async () => {
  const note = spyTool('note', { needsApproval: true });
  const { runtime } = await scripted([noteCall('a'), 'Done.'], { tools: [note], approve: 'queue' });
  const run = runtime.run('Go');
  run.subscribe(
    ({ type, request }) => type === 'approval-request' && runtime.approvals.answer(request.id, { type: 'approve' }),
  );
  await run.result();
  expect(note.ran).toHaveLength(1);
});

test("a run's system message replaces the earlier run's, and keeps the caller's own", async () => {
  const { runtime } = await scripted(() => 'Done.');
  let messages = [{ role: 'system', content: 'Mine.' }];
  const systems = [];
  for (const system of ['Monday.', 'Tuesday.', undefined]) {
    const history = JSON.parse(JSON.stringify([...messages, { role: 'user', content: 'Go' }]));
    ({ messages } = await runtime.run(history, { system }).result());
    systems.push(messages.flatMap(({ role, content }) => (role === 'system' ? content : [])).join(' '));
  }
  expect(systems).toEqual(['Monday. Mine.', 'Tuesday. Mine.', 'Tuesday. Mine.']);
});
