import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { messages, responseTools, serve, TIME_CALL, tools } from './serve.ts';

describe('a body', () => {
  test('may start with a byte order mark', async () => {
    const { post } = await serve('Hi');
    expect(
      (await post('/v1/chat/completions', `\ufeff${JSON.stringify({ messages }, null, 2).replaceAll('\n', '\r\n')}`))
        .status,
    ).toBe(200);
  });

  test.each([
    ['nothing', ''],
    ['half of an object', '{"messages": ['],
    ['null', 'null'],
    ['an array', '[]'],
    ['a million levels', '['.repeat(1e6) + ']'.repeat(1e6)],
    ['very many bad parts', JSON.stringify({ messages: [{ role: 'user', content: Array(400_000).fill(0) }] })],
  ])('of %s is a short 400', async (_, body) => {
    const { post } = await serve('Hi');
    const response = await post('/v1/chat/completions', body);
    expect(response.status).toBe(400);
    expect((await response.json()).error.message.length).toBeLessThan(200);
  });

  const call = { id: 'a', type: 'function', function: { name: 'get_time', arguments: '{}' } };
  const settings = {
    temperature: 1,
    top_k: 1,
    seed: 1,
    stop: ['x'],
    logit_bias: { 1: 1 },
    chat_template_kwargs: { a: 1 },
    stream: true,
    top_logprobs: 1,
  };
  const conversation = {
    tools,
    tool_choice: { type: 'function', function: { name: 'get_time' } },
    messages: [
      { role: 'user', content: [{ type: 'text', text: 'Hi' }] },
      { role: 'assistant', content: null, reasoning: 'Hm', tool_calls: [call] },
      { role: 'tool', tool_call_id: 'a', content: 'Noon' },
    ],
  };
  test.each([
    [
      '/v1/chat/completions',
      {
        ...conversation,
        ...settings,
        n: 1,
        logprobs: true,
        stream_options: { include_usage: true },
        response_format: { type: 'json_schema', json_schema: { schema: {} } },
      },
    ],
    [
      '/v1/chat/completions',
      {
        messages,
        max_tokens: 5,
        structured_outputs: { json: '{}', regex: null, choice: null, grammar: null, structural_tag: null },
      },
    ],
    ['/tokenize', conversation],
    [
      '/v1/responses',
      {
        tools: [
          { type: 'namespace', name: 'n', description: 'N', tools: [{ type: 'custom', name: 'c', format: {} }] },
          { type: 'tool_search', execution: 'client' },
        ],
        tool_choice: { type: 'allowed_tools', mode: 'auto', tools: [{ type: 'custom', name: 'c' }] },
        input: [
          { type: 'custom_tool_call', call_id: 'a', namespace: 'n', name: 'c', input: 'x' },
          { type: 'custom_tool_call_output', call_id: 'a', output: [{ type: 'input_image' }] },
          { type: 'tool_search_output', call_id: 'b', tools: [{ name: 'f' }] },
        ],
      },
    ],
    [
      '/v1/messages',
      {
        max_tokens: 9,
        system: [{ type: 'text', text: 'Be brief.' }],
        stop_sequences: ['x'],
        thinking: { type: 'enabled', budget_tokens: 5 },
        output_config: { effort: 'low', format: { type: 'json_schema', schema: {} } },
        tools: [{ name: 'get_time', input_schema: {} }],
        tool_choice: { type: 'tool', name: 'get_time' },
        messages: [
          { role: 'user', content: [{ type: 'document', source: { type: 'text', data: 'Hi' } }] },
          { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'get_time', input: {} }] },
          { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', is_error: true, content: 'No' }] },
        ],
      },
    ],
    [
      '/v1/responses',
      {
        ...settings,
        tools: responseTools,
        tool_choice: 'required',
        text: { format: { type: 'json_object' } },
        input: [
          { role: 'user', content: 'Hi' },
          { type: 'reasoning', summary: [{ type: 'summary_text', text: 'Hm' }] },
          { type: 'function_call', call_id: 'a', name: 'get_time', arguments: '{}' },
          { type: 'function_call_output', call_id: 'a', output: 'Noon' },
        ],
      },
    ],
  ])('for %s with any one value replaced is served or refused, never a 500', async (url, valid) => {
    const { app } = await serve(TIME_CALL);
    const pathsOf = (value) =>
      Object.entries(typeof value === 'object' && value ? value : {}).flatMap(([key, inner]) => [
        [key],
        ...pathsOf(inner).map((path) => [key, ...path]),
      ]);
    const odd = fc.constantFrom(
      undefined,
      null,
      '',
      '__proto__',
      'constructor',
      '\ud800',
      '<|im_end|>',
      -1,
      0.5,
      1e308,
      [],
      [null],
      {},
    );
    const send = (body) => app.inject({ method: 'POST', url, body });
    expect((await send(valid)).statusCode).toBe(200);
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...pathsOf(valid)),
        fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })),
        async (path, value) => {
          const body = structuredClone(valid);
          path.slice(0, -1).reduce((parent, key) => parent[key], body)[path.at(-1)] = value;
          const response = await send(body);
          expect([200, 400]).toContain(response.statusCode);
          if (response.statusCode === 200) expect(response.body).not.toContain('"error":{');
          else if (url === '/v1/messages') expect(response.json().error.type).toBe('invalid_request_error');
          else
            expect(response.json().error).toMatchObject({
              code: 400,
              param: expect.stringMatching(/^[a-z_]+(?:$|[.[])/),
            });
        },
      ),
      { seed: 10, numRuns: 200 },
    );
  });

  test('of damaged bytes is served or refused, never a 500', async () => {
    const { app } = await serve(TIME_CALL);
    const valid = [...Buffer.from(JSON.stringify({ ...conversation, input: 'Grüße', max_tokens: 2 }))];
    const edit = fc.tuple(fc.nat(valid.length), fc.nat(8), fc.uint8Array({ maxLength: 3 }));
    const route = fc.constantFrom('/v1/chat/completions', '/v1/responses', '/tokenize');
    await fc.assert(
      fc.asyncProperty(route, edit, async (url, [at, removed, added]) => {
        const body = Buffer.from(valid.toSpliced(at, removed, ...added));
        const response = await app.inject({
          method: 'POST',
          url,
          body,
          headers: { 'content-type': 'application/json' },
        });
        expect([200, 400]).toContain(response.statusCode);
        expect(response.json().error?.code ?? 200).toBe(response.statusCode);
      }),
      { seed: 10, numRuns: 300 },
    );
  });
});
