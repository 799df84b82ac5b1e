// The official Python client against `tenon serve` and the real model. $PYTHON must have the package `openai`.
import { deepStrictEqual, match, ok, strictEqual } from 'node:assert';
import { startTenonServe } from '../support/tenon-serve.ts';
import { askPython } from './python.ts';
import { check } from './report.ts';

interface Result {
  content: string | null;
  calls: [name: string, input: Record<string, string>][];
  finish: string;
}

const key = 'suite-key';
const server = await startTenonServe(['--api-key', key]);
const ask = <Answer>(scenario: string, settings: object = {}) =>
  askPython<Answer>('openai_client.py', { url: `${server.origin}/v1`, key, scenario, settings });
const named = { type: 'function', function: { name: 'get_weather' } };

await check('a named tool is called exactly once, with its own arguments alone', () => {
  const { calls } = ask<Result>('whole', { tool_choice: named });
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
  await check(`tool_choice ${JSON.stringify(choice)} gives one result, streamed and whole`, () => {
    // With the prompt equally cached for both, their passes round alike, and a near tie falls the same way.
    ask('whole', { tool_choice: choice, max_tokens: 1 });
    const whole = ask<Result>('whole', { tool_choice: choice });
    deepStrictEqual(ask('streamed', { tool_choice: choice }), whole);
    strictEqual(whole.finish, finish);
    strictEqual(whole.calls.length > 0, choice !== 'none');
  });
}

for (const scenario of ['chat_loop', 'responses_loop', 'responses_stream_loop']) {
  await check(`${scenario} sends a reply back as it came, and gets an answer from the tool's result`, () => {
    match(ask(scenario), /17/);
  });
}

await check('both APIs fill a Pydantic model', () =>
  deepStrictEqual(ask('parsed'), [{ city: 'Paris' }, { city: 'Paris' }]),
);

await check('n, seed and logprobs give repeatable choices whose tokens spell their text', () => {
  const choices = ask<{ content: string; tokens: string[] }[]>('sampled');
  deepStrictEqual(ask('sampled'), choices);
  strictEqual(choices.length, 2);
  for (const { content, tokens } of choices) ok(content && tokens.join('').startsWith(content));
});

await check("refusals become the client's own exceptions", () => {
  deepStrictEqual(ask('refusals'), [
    ['AuthenticationError', null],
    ['NotFoundError', 'model'],
    ['BadRequestError', 'guided_json'],
    ['BadRequestError', 'max_tokens'],
  ]);
});

await check('the server ends cleanly', async () => strictEqual(await server.stop(), 0));
