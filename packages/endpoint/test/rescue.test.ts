import { expect, test } from 'vitest';
import { callPiece, delta, finish, says } from '../../../support/fake-endpoint.ts';
import { callsOf, codesOf, messages, open, tools } from './support.ts';

const CALL = '<tool_call>\n{"name": "note", "arguments": {"text": "a"}}\n</tool_call>';
const CALLS = Object.entries({
  hermes: CALL,
  llama3_json: '{"name": "note", "parameters": {"text": "a"}}',
  qwen3_xml: '<tool_call>\n<function=note>\n<parameter=text>\na\n</parameter>\n</function>\n</tool_call>',
  mistral: '[TOOL_CALLS]note[ARGS]{"text": "a"}',
  pythonic: '[note(text="a")]',
  gemma4: '<|tool_call>call:note{text:<|"|>a<|"|>}<tool_call|>',
});

test.each(CALLS)('a call of %s is rescued when the parser is named', async (toolCallParser, text) => {
  const { message, finishReason } = await (await open([says(text)], { toolCallParser })).ask({ tools });
  const calls = message.toolCalls.map((call) => [call.name, JSON.parse(call.arguments)]);
  expect([calls, message.content, finishReason]).toEqual([[['note', { text: 'a' }]], '', 'tool-calls']);
});

test.each(CALLS)('with none named, a call of %s stays text and a warning names it', async (name, text) => {
  const reply = await (await open([says(text)])).ask({ tools });
  expect([reply.message.content, callsOf(reply)]).toEqual([text, []]);
  expect(reply.warnings).toEqual([
    { code: 'call_as_text', message: expect.stringContaining(`--tool-call-parser ${name} `) },
  ]);
});

const QUOTED = [`Write \`${CALL.replaceAll('\n', '')}\` to call.`, `\`\`\`\n${CALL}\n\`\`\``, 'I could use note.'];
test.each(QUOTED)('%j neither runs nor warns', async (text) => {
  for (const toolCallParser of ['hermes', undefined]) {
    const reply = await (await open([says(text)], { toolCallParser })).ask({ tools });
    expect([reply.message.content, callsOf(reply), reply.warnings]).toEqual([text, [], []]);
  }
});

test('no parser, by choice, gives no warning', async () => {
  expect((await (await open([says(CALL)], { toolCallParser: false })).ask({ tools })).warnings).toEqual([]);
});

test('nothing is rescued under toolChoice none, or from a thought', async () => {
  const script = [says(CALL), [delta({ reasoning: CALL }), ...finish()], says(`<think>${CALL}</think>Hi`)];
  const { ask } = await open(script, { toolCallParser: 'hermes', reasoningParser: 'qwen3' });
  expect((await ask({ tools, toolChoice: 'none' })).message).toEqual({ role: 'assistant', content: CALL });
  expect((await ask({ tools })).message).toEqual({ role: 'assistant', content: '', reasoning: CALL });
  expect((await ask({ tools })).message).toEqual({ role: 'assistant', content: 'Hi', reasoning: CALL });
});

test('a thought in the content is separated wherever calls are rescued, so that a call in it never runs', async () => {
  const { ask } = await open([says(`<think>${CALL}</think>Hi`)], { toolCallParser: 'hermes' });
  expect((await ask({ tools })).message).toEqual({ role: 'assistant', content: 'Hi', reasoning: CALL });
});

test('with no parser named, a thought in the content names its parser', async () => {
  expect(codesOf(await (await open([says('<think>Hm.</think>Hi')])).ask())).toEqual(['reasoning_not_separated']);
});

test('a call that comes both as text and as a call is returned once', async () => {
  const script = [[delta({ content: CALL }), callPiece(0, 'note', '{"text":"a"}'), ...finish()]];
  expect(callsOf(await (await open(script, { toolCallParser: 'hermes' })).ask({ tools }))).toHaveLength(1);
});

test.each([true, false])(
  "past calls go back as text only if llama-server's template drops them (%s)",
  async (drops) => {
    const props = {
      default_generation_settings: { params: { temperature: 1 } },
      chat_template_caps: { supports_tool_calls: !drops },
    };
    const pages = { '/v1/models': { data: [{ id: 'a', owned_by: 'llamacpp' }] }, '/props': props };
    const { ask, bodies } = await open([says(CALL), says('Noted.')], { pages, toolCallParser: 'hermes' });
    const { message } = await ask({ tools });
    const result = { role: 'tool', toolCallId: message.toolCalls[0].id, content: 'Done' };
    await ask({ tools, messages: [...messages, message, result] });
    const { content, tool_calls } = bodies[1].messages[1];
    expect([content, tool_calls?.length]).toEqual(drops ? [CALL, undefined] : ['', 1]);
  },
);

test('a parser that needs a checkpoint is refused at start-up', async () => {
  await expect(open([], { toolCallParser: 'hf' })).rejects.toMatchObject({ code: 'invalid_config' });
});
