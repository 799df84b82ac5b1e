import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { readQuestions } from '../src/eval/questions.ts';
import { score } from '../src/eval/score.ts';
import { tenon } from './tenon.ts';

const folder = await mkdtemp(join(tmpdir(), 'tenon-eval-'));
afterAll(() => rm(folder, { recursive: true }));

async function fileOf(text) {
  const path = join(folder, 'questions.jsonl');
  await writeFile(path, text);
  return path;
}

const parameters = { type: 'object', properties: { city: { type: 'string' } } };
const question = (city, changes = {}) =>
  JSON.stringify({
    id: city.slice(0, 4),
    messages: [{ role: 'user', content: `The weather in ${city}?` }],
    tools: [{ type: 'function', function: { name: 'get_weather', parameters } }],
    expect: [{ name: 'get_weather', arguments: { city: [city] } }],
    ...changes,
  });

describe('an answer', () => {
  const answer = (...calls) => ({
    text: '',
    calls: calls.map((args) => ({ name: 'f', arguments: JSON.stringify(args) })),
  });
  const expected = (...calls) => calls.map((args) => ({ name: 'f', arguments: args }));

  test.each([
    ['a string in another case and punctuation', { a: "New-York, 'NY'" }, { a: ['new york "ny"'] }, 'correct'],
    ['an optional argument left out', {}, { a: [1, ''] }, 'correct'],
    ['objects in a list', { a: [{ b: 2 }] }, { a: [[{ b: [1, 2], c: [''] }]] }, 'correct'],
    ['a needed argument left out', {}, { a: [1] }, 'wrong_arguments'],
    ['an argument that is not listed', { a: 1, constructor: 2 }, { a: [1] }, 'wrong_arguments'],
    ['a number as a string', { a: '1' }, { a: [1] }, 'wrong_arguments'],
    ['a list in another order', { a: [2, 1] }, { a: [[1, 2]] }, 'wrong_arguments'],
  ])('with %s', (_, given, accepted, verdict) => expect(score(answer(given), expected(accepted))).toBe(verdict));

  test('is right whenever its calls can be paired with the expected ones', () => {
    expect(score(answer({ a: 1 }, { a: 2 }), expected({ a: [1, 2] }, { a: [1] }))).toBe('correct');
    expect(score(answer({ a: 2 }, { a: 2 }), expected({ a: [1, 2] }, { a: [1] }))).toBe('wrong_arguments');
  });

  test('is the wrong tool with a call too many or too few', () => {
    expect([score(answer({}), []), score(answer(), expected({})), score(answer(), [])]).toEqual([
      'wrong_tool',
      'wrong_tool',
      'correct',
    ]);
  });

  test.each([
    ['{"name": "get_time", "arguments": {}}', 'call_as_text'],
    ['[get_time(zone="UTC")]', 'call_as_text'],
    ['<function=get_time>', 'call_as_text'],
    ['I could use get_time if you name a zone.', 'wrong_tool'],
  ])('of the text %s is %s', (text, verdict) => {
    expect(score({ text, calls: [] }, [{ name: 'get_time', arguments: {} }])).toBe(verdict);
  });
});

describe('a file of questions', () => {
  test('reads the same with a byte order mark, CRLF, comments and blank lines', async () => {
    const clean = await readQuestions(await fileOf(`${question('Oslo')}\n${question('Rome')}`));
    const saved = `\ufeff// Cities\r\n${question('Oslo')}\r\n\r\n# More\r\n${question('Rome')}\r\n\r\n`;
    expect(await readQuestions(await fileOf(saved))).toEqual(clean);
    expect(clean.map(({ id }) => id)).toEqual(['Oslo', 'Rome']);
  });

  test('may hold earlier calls and their results', async () => {
    const messages = [
      { role: 'assistant', content: null, tool_calls: [{ id: '1', function: { name: 'f', arguments: '{}' } }] },
      { role: 'tool', tool_call_id: '1', content: [{ type: 'text', text: 'Done.' }] },
    ];
    const [read] = await readQuestions(await fileOf(question('Oslo', { messages })));
    expect(read.messages).toEqual([
      { role: 'assistant', content: '', toolCalls: [{ id: '1', name: 'f', arguments: '{}' }] },
      { role: 'tool', toolCallId: '1', content: 'Done.' },
    ]);
  });

  test.each([
    [{ expect: undefined }, /line 2 .*"expect"/],
    [{ expect: [{ name: 'get_weather', arguments: { city: 'Rome' } }] }, /line 2 .*expect\[0\]/],
    [{ expect: [{ name: 'get_wether' }] }, /line 2 .*"get_wether"/],
    [{ messages: [{ role: 'robot', content: '' }] }, /line 2 .*messages\[0\]/],
  ])('is refused by line and field for %j', async (changes, message) => {
    await expect(readQuestions(await fileOf(`${question('Oslo')}\n${question('Rome', changes)}`))).rejects.toThrow(
      message,
    );
  });

  test('is read or refused by name, whatever its fields hold', async () => {
    const field = fc.constantFrom('id', 'messages', 'tools', 'expect');
    const property = fc.asyncProperty(field, fc.jsonValue(), async (name, value) => {
      const outcome = await readQuestions(await fileOf(question('Oslo', { [name]: value }))).catch(
        (error) => error.code,
      );
      expect(outcome === 'invalid_config' || outcome.length === 1).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

test('tenon eval counts each kind of miss under each setting', async () => {
  const file = await fileOf(
    ['Oslo', 'Rome', 'Lima', 'Bern', 'Long'.repeat(2000)].map((city) => question(city)).join('\n'),
  );
  const plugin = fileURLToPath(new URL('fixtures/eval-model.ts', import.meta.url));
  const { stdout, stderr, code } = await tenon(['eval', file, '--plugin', plugin, '--key-order', 'both', '--json']);
  expect([code, stderr]).toEqual([0, expect.stringContaining('Long was refused')]);
  const { outcomes } = JSON.parse(stdout);
  expect(outcomes.map(({ strictLevel, keyOrder }) => `${strictLevel} ${keyOrder}`)).toEqual([
    'auto any',
    'function any',
    'parameter any',
    'parameter schema',
  ]);
  expect(outcomes[0].misses.map(({ id, verdict }) => [id, verdict])).toEqual([
    ['Rome', 'wrong_arguments'],
    ['Lima', 'call_as_text'],
    ['Bern', 'wrong_tool'],
    ['Long', 'refused'],
  ]);
  expect(outcomes[3].counts).toEqual({ correct: 1, wrong_tool: 1, wrong_arguments: 1, call_as_text: 1, refused: 1 });
});
