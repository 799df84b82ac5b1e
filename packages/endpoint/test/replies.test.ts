import { tool } from '@tenon/core';
import { CHAT_MODEL_CHECKS } from '@tenon/testing';
import { expect, test } from 'vitest';
import { callPiece, conforming, delta, finish, refusal, says } from '../../../support/fake-endpoint.ts';
import { callsOf, codesOf, messages, open, parameters, tools } from './support.ts';

test.each(CHAT_MODEL_CHECKS)('a chat endpoint $name', async ({ run }) => {
  expect(await run((await open(conforming)).runtime.model)).toBe('passed');
});

test('a plain request holds nothing that a strict endpoint would refuse', async () => {
  const { ask, bodies } = await open([says('Hi')]);
  await ask();
  expect(bodies).toEqual([{ model: 'tiny', messages, stream: true, stream_options: { include_usage: true } }]);
});

test('settings reach the endpoint under its names', async () => {
  const { ask, bodies } = await open([says('{}')]);
  await ask({
    sampling: { temperature: 0.5, topP: 0.9, topK: 5, seed: 1 },
    maxTokens: 7,
    stop: ['x'],
    templateVariables: { enable_thinking: false, reasoning_effort: 'low' },
    answer: { type: 'json', schema: parameters },
  });
  expect(bodies[0]).toMatchObject({ temperature: 0.5, top_p: 0.9, top_k: 5, seed: 1, max_tokens: 7, stop: ['x'] });
  expect(bodies[0]).toMatchObject({ chat_template_kwargs: { enable_thinking: false }, reasoning_effort: 'low' });
  expect(bodies[0].response_format).toMatchObject({ type: 'json_schema', json_schema: { schema: parameters } });
});

test('instructions become one system message, and later ones a turn of the user', async () => {
  const { ask, bodies } = await open([says('Hi')]);
  const turn = (role, content) => ({ role, content });
  await ask({ messages: [turn('developer', 'A'), turn('system', 'B'), turn('user', 'C'), turn('system', 'D')] });
  expect(bodies[0].messages).toEqual([turn('system', 'A\n\nB'), turn('user', 'C'), turn('user', 'D')]);
});

test.each([
  { reasoning: 'Hm.' },
  { reasoning_content: 'Hm.' },
  { reasoning: 'Hm.', reasoning_content: 'Hm.' },
  { content: [{ type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] }] },
])('a thought sent as %j is read once', async (thought) => {
  const { ask } = await open([[delta(thought), ...says('Hi')]]);
  expect((await ask()).message).toEqual({ role: 'assistant', content: 'Hi', reasoning: 'Hm.' });
});

test('usage has the cached and the thought tokens', async () => {
  const details = { prompt_tokens_details: { cached_tokens: 6 }, completion_tokens_details: { reasoning_tokens: 2 } };
  const { ask } = await open([finish('stop', { prompt_tokens: 9, completion_tokens: 4, ...details })]);
  expect((await ask()).usage).toEqual({ promptTokens: 9, cachedTokens: 6, completionTokens: 4, reasoningTokens: 2 });
});

const [A, B] = ['{"n":1}', '{"n":2}'];
test.each([
  ['interleaved', [callPiece(0, 'note', '{"n":'), callPiece(1, 'note', B), callPiece(0, undefined, '1}')]],
  ['under one index', [callPiece(0, 'note', A, 'a'), callPiece(0, 'note', B, 'b')]],
  ['with no index or id', [callPiece(undefined, 'note', A, ''), callPiece(undefined, 'note', B, '')]],
  ['with the name in each piece', [callPiece(0, 'note', '{"n"'), callPiece(0, 'note', ':1}'), callPiece(1, 'note', B)]],
  ['as an object, and serialised twice', [callPiece(0, 'note', { n: 1 }), callPiece(1, 'note', JSON.stringify(B))]],
])('calls that arrive %s are told apart', async (_, pieces) => {
  const reply = await (await open([[...pieces, ...finish('stop')]])).ask({ tools });
  expect([callsOf(reply), reply.finishReason]).toEqual([[`note ${A}`, `note ${B}`], 'tool-calls']);
});

test.each([
  ['{"text": "a', 'length', 'truncated_call'],
  ['', 'length', 'truncated_call'],
  ['{text: a}', 'tool_calls', 'malformed_call'],
  ['[1]', 'tool_calls', 'malformed_call'],
])('the arguments %j at %s are no call, and stay as text', async (text, reason, problem) => {
  const reply = await (await open([[callPiece(0, 'note', text), ...finish(reason)]])).ask({ tools });
  expect([callsOf(reply), reply.problems, reply.message.content]).toEqual([[], [problem], `note(${text})`]);
});

test('calls past the limit are dropped with a warning', async () => {
  const { ask } = await open([[callPiece(0, 'note', A), callPiece(1, 'note', B), ...finish()]]);
  const reply = await ask({ tools, maxToolCalls: 1 });
  expect([callsOf(reply), codesOf(reply)]).toEqual([[`note ${A}`], ['calls_dropped']]);
});

test('a named choice offers that tool alone, and an endpoint that ignores it is reported', async () => {
  const { ask, bodies } = await open([says('No.')]);
  const asking = ask({ tools: [...tools, { name: 'other' }], toolChoice: { name: 'note' } });
  await expect(asking).rejects.toThrow(/told to call a tool, and did not/);
  expect(bodies[0]).toMatchObject({ tools: [{ function: { name: 'note' } }], tool_choice: 'required' });
});

test('an unlisted tool is not sent, and may be called', async () => {
  const { ask, bodies } = await open([[callPiece(0, 'other', '{}'), ...finish()]]);
  const reply = await ask({ tools, unlistedTools: [{ name: 'other' }] });
  expect([callsOf(reply), reply.problems, bodies[0].tools.length]).toEqual([['other {}'], [], 1]);
});

test('the gate validates a call that the endpoint promised was strict, and a signature goes back with it', async () => {
  const extra_content = { signature: 's' };
  const signed = delta({
    tool_calls: [{ id: 'a', function: { name: 'note', arguments: '{"text": []}' }, extra_content }],
  });
  const { runtime, bodies } = await open([[signed, ...finish()], says('Sorry.')]);
  const ran = [];
  const note = tool({ name: 'note', parameters, strict: true, execute: (input) => ran.push(input) });
  await runtime.run('Hello.', { tools: [note] }).result();
  const [, { tool_calls }, result] = bodies[1].messages;
  expect([ran, bodies[0].tools[0].function.strict]).toEqual([[], true]);
  expect(tool_calls).toMatchObject([{ id: result.tool_call_id, extra_content }]);
  expect(result).toMatchObject({
    tool_call_id: expect.stringMatching(/^[a-z\d]{9}$/i),
    content: expect.stringMatching(/string/),
  });
});

test('tools and an answer format are never sent together, since the format would forbid calls', async () => {
  const JSON_TEXT = '{"text": "a"}';
  const { ask, bodies } = await open([
    [callPiece(0, 'note', A), ...finish()],
    says(JSON_TEXT),
    says('Prose'),
    says(JSON_TEXT),
  ]);
  const request = { tools, answer: { type: 'json', schema: parameters } };
  expect(callsOf(await ask(request))).toHaveLength(1);
  expect((await ask(request)).message.content).toBe(JSON_TEXT);
  expect(await ask(request)).toMatchObject({ message: { content: JSON_TEXT }, usage: { completionTokens: 8 } });
  const sent = bodies.map((body) => ['tools', 'response_format'].filter((field) => field in body).join());
  expect(sent).toEqual(['tools', 'tools', 'tools', 'response_format']);
});

test('a grammar is refused before anything is sent', async () => {
  const { ask, bodies } = await open([]);
  const answer = { type: 'grammar', grammar: { type: 'value', schema: true } };
  await expect(ask({ answer })).rejects.toMatchObject({ code: 'unsupported', param: 'answer' });
  expect(bodies).toEqual([]);
});

test('fields that an endpoint refuses are left out, and are not sent again', async () => {
  const { ask, bodies } = await open((body) => {
    if (body.max_tokens) return refusal(400, "Unsupported parameter. Use 'max_completion_tokens' instead.");
    if (body.stream_options) return { status: 422, body: { detail: [{ loc: ['body', 'stream_options'] }] } };
    return body.messages[1].reasoning_content ? refusal(400, "'reasoning_content' is unsupported") : says('Hi');
  });
  const request = {
    maxTokens: 5,
    messages: [...messages, { role: 'assistant', content: 'A', reasoning: 'B' }, ...messages],
  };
  await ask(request);
  await ask(request);
  expect(bodies).toHaveLength(5);
  expect(bodies[4]).toMatchObject({ max_completion_tokens: 5, messages: [{}, { reasoning: 'B' }, {}] });
});
