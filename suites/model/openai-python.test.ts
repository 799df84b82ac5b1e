// The official Python client against `tenon serve` and the real model.
import { deepStrictEqual, match, ok, strictEqual } from 'node:assert';
import { afterAll, test } from 'vitest';
import { python } from '../../support/needs.ts';
import { askPython } from '../../support/python.ts';
import { startTenonServe } from '../../support/tenon-serve.ts';

interface Result {
  content: string | null;
  calls: [name: string, input: Record<string, string>][];
  finish: string;
}

python();
const key = 'suite-key';
const server = await startTenonServe(['--api-key', key]);
afterAll(() => server.stop());
const ask = <Answer>(scenario: string, settings: object = {}) =>
  askPython<Answer>(new URL('openai_client.py', import.meta.url), {
    url: `${server.origin}/v1`,
    key,
    scenario,
    settings,
  });
const named = { type: 'function', function: { name: 'get_weather' } };

test('a named tool is called exactly once, with its own arguments alone', async () => {
  const { calls } = await ask<Result>('whole', { tool_choice: named });
  deepStrictEqual(
    calls.map(([name, input]) => [name, Object.keys(input).sort(), input.unit]),
    [['get_weather', ['location', 'unit'], 'celsius']],
  );
  match(calls[0]?.[1].location ?? '', /Paris/);
});

for (const [choice, finish] of [
  ['none', 'stop'],
  ['auto', 'tool_calls'],
  ['required', 'tool_calls'],
  [named, 'stop'],
] as const) {
  test(`tool_choice ${JSON.stringify(choice)} gives one result, streamed and whole`, async () => {
    // With the prompt equally cached for both, their passes round alike, and a near tie falls the same way.
    await ask('whole', { tool_choice: choice, max_tokens: 1 });
    const whole = await ask<Result>('whole', { tool_choice: choice });
    deepStrictEqual(await ask('streamed', { tool_choice: choice }), whole);
    strictEqual(whole.finish, finish);
    strictEqual(whole.calls.length > 0, choice !== 'none');
  });
}

for (const scenario of ['chat_loop', 'responses_loop', 'responses_stream_loop']) {
  test(`${scenario} sends a reply back as it came, and gets an answer from the tool's result`, async () => {
    match(await ask(scenario), /17/);
  });
}

test('both APIs fill a Pydantic model', async () =>
  deepStrictEqual(await ask('parsed'), [{ city: 'Paris' }, { city: 'Paris' }]));

test('n, seed and logprobs give repeatable choices whose tokens spell their text', async () => {
  const choices = await ask<{ content: string; tokens: string[] }[]>('sampled');
  deepStrictEqual(await ask('sampled'), choices);
  strictEqual(choices.length, 2);
  for (const { content, tokens } of choices) ok(content && tokens.join('').startsWith(content));
});

test("refusals become the client's own exceptions", async () => {
  deepStrictEqual(await ask('refusals'), [
    ['AuthenticationError', null],
    ['NotFoundError', 'model'],
    ['BadRequestError', 'guided_json'],
    ['BadRequestError', 'max_tokens'],
  ]);
});

test('the server ends cleanly', async () => strictEqual(await server.stop(), 0));
