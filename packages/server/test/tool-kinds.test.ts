import { createOpenAI } from '@ai-sdk/openai';
import { generateText, stepCountIs, streamText } from 'ai';
import { describe, expect, test, vi } from 'vitest';
import { callTo, eventsOf, messages, responseTools, serve, time, warningsOf } from './serve.ts';

const PATCH = '*** Begin Patch\n*** Add File: a.txt\n+"é" \\n\n*** End Patch\n';
const LARK = 'start: "*** Begin Patch" /(.|\\n)+/';
const applyPatch = {
  type: 'custom',
  name: 'apply_patch',
  format: { type: 'grammar', syntax: 'lark', definition: LARK },
};
const PATCH_CALL = callTo('apply_patch', { input: PATCH });
const clock = (name) => ({ type: 'namespace', name, description: 'ABOUT', tools: responseTools });

describe('a custom tool', () => {
  test("is called with its text in a request like Codex's, and goes back into the history", async () => {
    const { client, runtime, requests } = await serve(PATCH_CALL);
    const request = {
      instructions: 'You edit files.',
      input: [{ type: 'message', role: 'developer', content: [{ type: 'input_text', text: 'Rules' }] }, ...messages],
      tools: [...responseTools, applyPatch, { type: 'web_search', external_web_access: false }],
      tool_choice: 'auto',
      reasoning: { summary: 'auto' },
      include: ['reasoning.encrypted_content'],
      prompt_cache_key: 'k',
    };
    const call = { type: 'custom_tool_call', name: 'apply_patch', input: PATCH, call_id: expect.any(String) };
    expect((await client.responses.stream(request).finalResponse()).output).toMatchObject([call]);
    const { data, response } = await client.responses.create(request).withResponse();
    expect(data).toMatchObject({ output: [call], tools: request.tools });
    expect(warningsOf(response).map(({ code }) => code)).toEqual(['unenforced_grammar', 'tool_left_out']);
    expect(requests[0].prompt).toContain(JSON.stringify(LARK).slice(1, -1));

    const chat = vi.spyOn(runtime, 'chat');
    const [item] = data.output;
    for (const past of [item, { id: item.id }]) {
      const output = { type: 'custom_tool_call_output', call_id: item.call_id, output: 'Done' };
      await client.responses.create({ ...request, input: [...messages, past, output] });
      const [turn, result] = chat.mock.lastCall[0].messages.slice(-2);
      expect(JSON.parse(turn.toolCalls[0].arguments)).toEqual({ input: PATCH });
      expect(result).toEqual({ role: 'tool', toolCallId: turn.toolCalls[0].id, content: 'Done' });
    }
  });

  test('streams its text, and never its JSON', async () => {
    const { post } = await serve(PATCH_CALL);
    const body = {
      input: 'Hi',
      tools: [applyPatch],
      tool_choice: { type: 'custom', name: 'apply_patch' },
      stream: true,
    };
    expect((await eventsOf(await post('/v1/responses', body))).slice(2, -1)).toMatchObject([
      { type: 'response.output_item.added', item: { type: 'custom_tool_call', input: '' } },
      { type: 'response.custom_tool_call_input.delta', delta: PATCH },
      { type: 'response.custom_tool_call_input.done', input: PATCH },
      { type: 'response.output_item.done', item: { input: PATCH } },
    ]);
  });

  test.each([
    [{ patch: 'x' }, 'x'],
    [{ input: 'x', why: 'y' }, 'x'],
    [{ a: 'x', b: 'y' }, '{"a":"x","b":"y"}'],
  ])('called with %j gets %s', async (written, input) => {
    const { client } = await serve(callTo('apply_patch', written));
    expect((await client.responses.create({ input: 'Hi', tools: [applyPatch] })).output).toMatchObject([{ input }]);
  });

  test.each([generateText, streamText])("finishes a loop in the AI SDK's $name", async (generate) => {
    const { url, requests } = await serve([PATCH_CALL, 'Patched.']);
    const openai = createOpenAI({ baseURL: `${url}/v1`, apiKey: 'unused' });
    const execute = vi.fn(() => 'APPLIED');
    const tools = { apply_patch: openai.tools.customTool({ name: 'apply_patch', execute }) };
    const result = await generate({ model: openai('scripted'), prompt: 'Patch', tools, stopWhen: stepCountIs(3) });
    expect(await result.text).toBe('Patched.');
    expect(execute.mock.calls[0][0]).toBe(PATCH);
    expect(requests[1].prompt).toMatch(/Add File.*APPLIED/s);
  });

  test('works in chat completions, where a regular expression constrains it', async () => {
    const { client, requests } = await serve(callTo('dial', { input: '123' }));
    const format = { type: 'grammar', grammar: { syntax: 'regex', definition: '[0-9]{3}' } };
    const tools = [{ type: 'custom', custom: { name: 'dial', format } }];
    const { message } = (await client.chat.completions.create({ messages, tools })).choices[0];
    expect(message.tool_calls).toMatchObject([{ type: 'custom', custom: { name: 'dial', input: '123' } }]);
    expect(JSON.stringify(requests[0].grammar)).toContain('^(?:[0-9]{3})$');
    const result = { role: 'tool', tool_call_id: message.tool_calls[0].id, content: 'Busy' };
    await client.chat.completions.create({ messages: [...messages, message, result], tools });
    expect(requests[1].prompt).toMatch(/"input": "123".*Busy/s);
  });
});

describe('a namespace', () => {
  test.each([
    ['mcp__clock', 'mcp__clock__get_time'],
    ['mcp__clock__', 'mcp__clock__get_time'],
    ['functions', 'get_time'],
  ])('%s shows its tool as %s, and is named in the call', async (namespace, label) => {
    const { client, runtime, requests } = await serve(callTo(label, { timezone: 'UTC' }));
    const request = { input: 'Hi', tools: [clock(namespace)], tool_choice: { type: 'function', name: 'get_time' } };
    const { output } = await client.responses.stream(request).finalResponse();
    expect(output).toMatchObject([{ type: 'function_call', namespace, name: 'get_time' }]);
    expect(requests[0].prompt.match(/ABOUT/g)).toHaveLength(1);
    const chat = vi.spyOn(runtime, 'chat');
    await client.responses.create({ ...request, input: [...messages, ...output] });
    expect(chat.mock.lastCall[0].messages[1].toolCalls).toMatchObject([{ name: label }]);
  });

  test('never takes the name of another tool', async () => {
    const { client, runtime } = await serve(() =>
      chat.mock.lastCall[0].tools.map(({ name }) => callTo(name, {})).join('\n'),
    );
    const chat = vi.spyOn(runtime, 'chat');
    const inside = (name, member) => ({ type: 'namespace', name, tools: [{ type: 'function', name: member }] });
    const tools = [inside('a', 'b__c'), inside('a__b', 'c'), { name: 'a__b__c' }, { name: 'c' }];
    const { output } = await client.responses.create({ input: 'Hi', tools });
    expect(output.map(({ namespace, name }) => [namespace, name])).toEqual([
      ['a', 'b__c'],
      ['a__b', 'c'],
      [undefined, 'a__b__c'],
      [undefined, 'c'],
    ]);
  });
});

test("the client's search for tools is called, and what it finds can be called next", async () => {
  const { client, requests } = await serve([callTo('tool_search', { query: 'time' }), callTo('clock__get_time', {})]);
  const search = { type: 'tool_search', execution: 'client', parameters: time.parameters };
  const input = [{ type: 'additional_tools', role: 'developer', tools: [search] }, ...messages];
  const { output } = await client.responses.stream({ input }).finalResponse();
  expect(output).toMatchObject([{ type: 'tool_search_call', execution: 'client', arguments: { query: 'time' } }]);
  const found = { type: 'tool_search_output', call_id: output[0].call_id, tools: [clock('clock')] };
  const next = await client.responses.create({ input: [...input, ...output, found, ...output, found] });
  expect(next.output).toMatchObject([{ namespace: 'clock', name: 'get_time' }]);
  expect(requests[1].prompt).toContain('Tools found: clock__get_weather, clock__get_time');
});
