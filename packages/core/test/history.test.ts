import { checkpoint } from '@tenon/checkpoint';
import { CHAT_TEMPLATE, createHost, createRuntime, TOKENIZER } from '@tenon/core';
import { hermes } from '@tenon/parser-hermes';
import { byteTokenizer, scriptedEngine } from '@tenon/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkHistories } from '../../../support/histories.ts';
import { scratchFolder } from '../../../support/scratch.ts';
import { providing, toolCall } from './support.ts';

const TOOLS = '{% if tools %}{{ tools | tojson }}{% endif %}';
const CALLS = '{% for c in m.tool_calls or [] %}({{ c.function.arguments | tojson }}){% endfor %}';
const TURN = `[{{ m.role }}]{{ m.content }}${CALLS}`;
const each = (body, tools = TOOLS) => `${tools}{% for m in messages %}${body}{% endfor %}`;
const refuse = (condition) => `{% if ${condition} %}{{ raise_exception('Refused.') }}{% endif %}`;
const only = (condition, body = TURN) => `{% if ${condition} %}${body}{% endif %}`;
const QUESTIONS = "messages | selectattr('role', 'equalto', 'user') | list";

const TEMPLATES = {
  'takes anything': each(TURN),
  'names the developer, and drops that role': each(only("m.role != 'developer'")),
  'drops a late system message': each(only("loop.first or m.role != 'system'")),
  'has no system role': each(refuse("m.role == 'system'") + TURN),
  'needs a question': refuse(`not (${QUESTIONS})`) + each(TURN),
  'refuses an empty turn': each(refuse('not m.content and not m.tool_calls') + TURN),
  'drops text beside a call': each(`[{{ m.role }}]${only('not m.tool_calls', '{{ m.content }}')}${CALLS}`),
  'prints no calls': each('[{{ m.role }}]{{ m.content }}'),
  'lists tools before each copy of the last question': each(only(`m == (${QUESTIONS} | last)`, TOOLS) + TURN, ''),
};
const STRICT = each(`${refuse("m.role != ['user', 'assistant'][loop.index0 % 2]")}[{{ m.role }}]{{ m.content }}`, '');

const emptyModel = scratchFolder('history');

async function runtimeOn(chatTemplate) {
  const template = await createHost({ plugins: [checkpoint(emptyModel, { chatTemplate })] }).get(CHAT_TEMPLATE);
  const render = vi.fn((input) => template.render(input));
  const parts = [providing(CHAT_TEMPLATE, { source: chatTemplate, render }), providing(TOKENIZER, byteTokenizer([]))];
  const runtime = await createRuntime({ plugins: [...parts, scriptedEngine([]), hermes()], toolCallParser: 'hermes' });
  onTestFinished(() => runtime.dispose());
  const promptOf = async (messages, more = {}) => (await runtime.render({ messages, ...more })).prompt;
  return { runtime, render, promptOf };
}

const turns = (...lines) => lines.map((line) => line.split(': ')).map(([role, content]) => ({ role, content }));

test.each(Object.entries(TEMPLATES))('each text reaches the prompt once on a template that %s', async (_, source) => {
  const { runtime } = await runtimeOn(source);
  await checkHistories(runtime.render, true, 40);
  await checkHistories(runtime.render, false, 40);
});

test('a template of two roles in strict turn takes any history', async () => {
  const { runtime, promptOf } = await runtimeOn(STRICT);
  await checkHistories(runtime.render, false, 60);
  expect(await promptOf(turns('system: A', 'user: B', 'user: C', 'assistant: D', 'system: E'))).toBe(
    '[user]A\n\nB\n\nC[assistant]D[user]E',
  );
});

test('a template that takes anything gets the conversation as it is', async () => {
  const { promptOf } = await runtimeOn(TEMPLATES['takes anything']);
  const messages = [
    ...turns('assistant: A', 'user: B', 'user: C', 'system: D'),
    { role: 'assistant', content: 'E', toolCalls: [toolCall('note', {})] },
    { role: 'tool', toolCallId: 'note', content: 'F' },
  ];
  expect(await promptOf(messages)).toBe('[assistant]A[user]B[user]C[system]D[assistant]E({})[tool]F');
});

test('only what a template gets wrong is changed', async () => {
  const { promptOf } = await runtimeOn(TEMPLATES['drops a late system message']);
  expect(await promptOf(turns('system: A', 'user: B', 'system: C'))).toBe('[system]A[user]B[user]C');
});

test('a last message that was joined to its neighbour can be continued', async () => {
  const { promptOf } = await runtimeOn(`${STRICT}[end]`);
  expect(await promptOf(turns('user: A', 'assistant: B', 'assistant: C'), { continueFinalMessage: true })).toBe(
    '[user]A[assistant]B\n\nC',
  );
});

test('a template is probed once', async () => {
  const { promptOf, render } = await runtimeOn(STRICT);
  await promptOf(turns('user: A'));
  render.mockClear();
  await promptOf(turns('system: B', 'user: C'));
  expect(render).toHaveBeenCalledTimes(1);
});

test("a fault that no mend helps is reported in the template's own words", async () => {
  const { promptOf } = await runtimeOn(refuse('true'));
  await expect(promptOf(turns('user: A'))).rejects.toMatchObject({ code: 'template_error', message: /Refused/ });
});
