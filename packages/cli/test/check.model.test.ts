import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tenon } from './tenon.ts';

test('says of each tool and schema whether it can be enforced, and names every keyword at fault', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'tenon-check-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const entries = [
    { type: 'function', function: { name: 'good', parameters: { properties: { day: { format: 'date' } } } } },
    { name: 'bad', inputSchema: { properties: { a: { pattern: '(.)\\1' }, b: { $ref: 'other.json' } } } },
    { type: 'json_schema', json_schema: { name: 'empty', schema: { type: 'string', enum: [1] } } },
    { type: 'integer' },
  ];
  const file = join(folder, 'tools.json');
  writeFileSync(file, `\ufeff${JSON.stringify(entries, null, 2).replaceAll('\n', '\r\n')}`);
  const { stdout, code } = await tenon(['check', file]);
  expect(stdout.trimEnd().split('\n')).toEqual([
    'good: can be enforced',
    'bad: cannot be enforced',
    expect.stringContaining('"pattern" at #/properties/a'),
    expect.stringContaining('"$ref" at #/properties/b'),
    'empty: cannot be enforced',
    expect.stringContaining('No value'),
    'entry 4: can be enforced',
  ]);
  expect(code).toBe(1);
});

test('--jsonl walks each text through the masks, and gives every line a result', async () => {
  const schema = { properties: { a: { type: 'string' } } };
  const texts = ['{"b": 1, "a": "é😀<|end_of_text|>"}', '{"a": 1}', '{"a": "x"'];
  const lines = [{ id: 1, schema, texts }, { id: 'x', schema: { pattern: '(' }, texts }, { id: 3 }];
  const { stdout } = await tenon(['check', '--jsonl'], {
    input: lines.map((line) => JSON.stringify(line)).join('\r\n'),
  });
  const results = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(results).toMatchObject([
    { id: 1, accepted: [true, false, false], first_mask_us: expect.any(Number) },
    { id: 'x', error: expect.stringContaining('malformed'), accepted: [], mask_us: [] },
    { id: 3, error: expect.stringContaining('Line 3') },
  ]);
  expect(results[0].mask_us.length).toBeGreaterThan(20);
});
