import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tenon } from './tenon.ts';

test('tools under some other key do not pass for a schema that allows everything', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'tenon-check-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'tools.json');
  writeFileSync(file, JSON.stringify({ result: { tools: [{ name: 'f', inputSchema: { $ref: 'other.json' } }] } }));
  const { stdout, stderr, code } = await tenon(['check', file]);
  expect(stderr).toContain('Give tools as a list');
  expect(stdout).toBe('');
  expect(code).not.toBe(0);
});
