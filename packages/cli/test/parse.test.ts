import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { tenon } from './tenon.ts';

const folder = mkdtempSync(join(tmpdir(), 'tenon-parse-'));
afterAll(() => rmSync(folder, { recursive: true }));

const linesOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('reads raw output, and types its arguments by a tools file saved with a BOM', async () => {
  const tools = join(folder, 'tools.json');
  const parameters = { type: 'object', properties: { zip: { type: 'string' }, days: { type: 'integer' } } };
  writeFileSync(
    tools,
    `\ufeff${JSON.stringify([{ type: 'function', function: { name: 'weather', parameters } }])}\r\n`,
  );
  const { stdout, code } = await tenon(
    ['parse', '--tool-call-parser', 'qwen3_xml', '--reasoning-parser', 'qwen3', '--tools', tools],
    {
      input:
        '<think>Look.</think>Sure.<tool_call><function=weather><parameter=zip>9000</parameter><parameter=days>2</parameter></function></tool_call>',
    },
  );
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    content: 'Sure.',
    reasoning: 'Look.',
    tool_calls: [{ name: 'weather', arguments: '{"zip":"9000","days":2}' }],
    problems: [],
  });
});

test('with --jsonl, writes one result for each case, fed in chunks', async () => {
  const cases = linesOf(readFileSync(new URL('../../parser-kit/test/fixtures/parsers.jsonl', import.meta.url), 'utf8'));
  const input = cases.map((entry) => JSON.stringify({ ...entry, expect: undefined })).join('\r\n');
  const { stdout, code } = await tenon(['parse', '--jsonl', '--chunk', '3'], { input });
  const results = linesOf(stdout).map((result) => ({
    ...result,
    content: result.content.trim(),
    reasoning: result.reasoning.trim(),
    tool_calls: result.tool_calls.map((call) => ({ ...call, arguments: JSON.parse(call.arguments) })),
  }));
  expect(results).toEqual(cases.map((entry) => ({ id: entry.id, ...entry.expect })));
  expect(stdout).toContain('9007199254740993');
  expect(code).toBe(0);
});

test('a bad line gives an error in its place, and later lines are still read', async () => {
  const input = ['{', '{"id": 2, "parser": "hermez", "output": ""}', '{"id": 3}', '{"id": 4, "output": "Hi"}'];
  const { stdout, code } = await tenon(['parse', '--jsonl', '--tool-call-parser', 'hermes'], {
    input: input.join('\n'),
  });
  expect(linesOf(stdout)).toMatchObject([
    { id: null, error: expect.stringContaining('not valid JSON') },
    { id: 2, error: expect.stringContaining('Installed:') },
    { id: 3, error: '"output" must be a string.' },
    { id: 4, content: 'Hi' },
  ]);
  expect(code).toBe(1);
});

test('with no tools, any name passes for a tool', async () => {
  const { stdout } = await tenon(['parse', '--tool-call-parser', 'hermes'], {
    input: '<tool_call>{"name": "anything"}</tool_call>',
  });
  expect(JSON.parse(stdout)).toMatchObject({ tool_calls: [{ name: 'anything', arguments: '{}' }], problems: [] });
});

test('names the text at which a tools file stops being JSON', async () => {
  const tools = join(folder, 'nan.json');
  writeFileSync(tools, '[{"name": "f",\n "parameters": {"maximum": NaN}}]');
  const { stderr, code } = await tenon(['parse', '--tool-call-parser', 'hermes', '--tools', tools], { input: '' });
  expect(stderr).toContain('invalid symbol at line 2, column 28, which has "NaN"');
  expect(code).not.toBe(0);
});
