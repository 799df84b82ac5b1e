import { createConstraintCompiler } from '@tenon/constraints';
import { ENGINE } from '@tenon/core';
import { reasoning } from '@tenon/reasoning';
import { expect, test } from 'vitest';
import { callText, NOTE_SCHEMA, scripted, user } from './support.ts';

const note = { name: 'note', parameters: NOTE_SCHEMA };
const tools = [note, { name: 'time' }];
const answer = { type: 'json', schema: { type: 'object', properties: { sum: { type: 'integer' } } } };
const good = callText('note', '{"text": "a"}');

const REPLIES = {
  prose: 'Hello.',
  call: good,
  other: callText('time'),
  two: `${good}\n${good}`,
  'prose first': `Well.\n${good}`,
  'wrong arguments': callText('note', '{"text": 1}'),
  'extra key': callText('note', '{"text": "a", "zone": "b"}'),
  'unknown tool': callText('nope'),
  answer: '{"sum": 3}',
};
const FREE = ['prose', 'call', 'other', 'two', 'prose first', 'answer'];

async function grammarOf(request, options) {
  const { runtime, requests } = await scripted([''], options);
  await runtime.chat({ messages: user('Hello'), tools, ...request }).result();
  return requests[0].grammar;
}

const compiler = createConstraintCompiler({ limits: { size: 2000 } });
const takingAnySchema = {
  name: 'any-schema',
  contract: 1,
  setup: (host) => host.wrap(ENGINE, async (inner) => Object.assign(await inner(), { takesAnySchema: true })),
};

test.each([
  ['auto', {}, [...FREE, 'wrong arguments', 'extra key']],
  ['level parameter', { strictLevel: 'parameter' }, FREE],
  ['a strict tool at level auto', { strictLevel: 'auto', tools: [{ ...note, strict: true }, tools[1]] }, FREE],
  ['required', { toolChoice: 'required' }, ['call', 'other', 'two']],
  ['required, one call', { toolChoice: 'required', parallelToolCalls: false }, ['call', 'other']],
  ['a named tool', { toolChoice: { name: 'note' } }, ['call']],
  ['tools or an answer', { answer, strictLevel: 'parameter' }, ['call', 'other', 'two', 'answer']],
  ['an answer alone', { answer, toolChoice: 'none' }, ['answer']],
])('%s allows just its replies', async (_, request, allowed) => {
  const grammar = await grammarOf(request);
  const accepted = Object.keys(REPLIES).filter((name) => compiler.matches(grammar, REPLIES[name]));
  expect(accepted.sort()).toEqual(allowed.toSorted());
});

test.each([
  { strictLevel: 'auto' },
  { toolChoice: 'none' },
  { enforceStrictTools: false, tools: [{ ...note, strict: true }] },
])('%j constrains nothing', async (request) => {
  expect(await grammarOf(request)).toBeUndefined();
});

test('an engine that takes any schema holds arguments to it unasked, and still allows other keys', async () => {
  const { runtime, requests } = await scripted([''], { plugins: [takingAnySchema] });
  await runtime.chat({ messages: user('Hello'), tools }).result();
  const refused = Object.keys(REPLIES).filter((name) => !compiler.matches(requests[0].grammar, REPLIES[name]));
  expect(refused).toEqual(['wrong arguments', 'unknown tool']);
});

test.each([
  ['no value fits', { properties: { a: false }, required: ['a'] }],
  ['is too large', { description: 'x'.repeat(2001) }],
])('a schema that %s gives a warning unless its tool is strict', async (_, parameters) => {
  const grammarFor = (strict) => grammarOf({ strictLevel: 'parameter', tools: [{ name: 'time', parameters, strict }] });
  const [loose, strict] = [await grammarFor(false), await grammarFor(true)];
  expect(compiler.check(loose)).toMatchObject([{ code: 'unenforced_keyword' }]);
  expect(compiler.matches(loose, REPLIES.other)).toBe(true);
  expect(() => compiler.check(strict)).toThrow(/tools\[0\]/);
});

test('the calls of one reply have a limit', async () => {
  const grammar = await grammarOf({ toolChoice: 'required' });
  const calls = (count) => Array(count).fill(good).join('\n');
  expect([16, 17].map((count) => compiler.matches(grammar, calls(count)))).toEqual([true, false]);
});

test('an answer format needs no tool parser', async () => {
  const grammar = await grammarOf({ answer, tools: [] }, { toolCallParser: false });
  expect(compiler.matches(grammar, REPLIES.answer)).toBe(true);
});

test('thought stays free before the constraint, unless enableInReasoning', async () => {
  const options = { plugins: [reasoning()], reasoningParser: 'qwen3' };
  const grammars = [false, true].map((enableInReasoning) =>
    grammarOf({ toolChoice: 'required', enableInReasoning }, options),
  );
  const thought = `<think>Hm.</think>\n\n${good}`;
  expect((await Promise.all(grammars)).map((grammar) => compiler.matches(grammar, thought))).toEqual([true, false]);
});

test('what cannot be enforced is refused for a strict tool, and a warning otherwise', async () => {
  const parameters = { type: 'object', properties: { word: { type: 'string', pattern: '^(.+)\\1$' } } };
  const lenient = await grammarOf({ tools: [{ name: 'odd', parameters }], toolChoice: 'required' });
  expect(compiler.check(lenient)[0].message).toContain('pattern');
  const strict = await grammarOf({ tools: [{ name: 'odd', parameters, strict: true }] });
  expect(() => compiler.check(strict)).toThrow(expect.objectContaining({ code: 'unenforceable' }));
});

test.each([
  [{ toolChoice: 'required' }, 'toolChoice'],
  [{ answer }, 'answer'],
  [{ tools: [{ ...note, strict: true }] }, 'tools'],
])('an engine that cannot constrain refuses the guarantee %j', async (request, param) => {
  const refusal = grammarOf(request, { engine: { unsupported: ['grammar'] } });
  await expect(refusal).rejects.toMatchObject({ code: 'unsupported', param });
});
