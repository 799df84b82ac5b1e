import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { auditLog } from '@tenon/trace';
import { expect, test } from 'vitest';
import { callText, scripted, spyTool, toolMessages } from '../../core/test/support.ts';
import { scratch } from '../../mcp-bridge/test/helpers.ts';

async function runWith(path) {
  const note = spyTool('note');
  const { runtime } = await scripted([callText('note', { text: 'a' }), 'Done.'], {
    plugins: [auditLog(path)],
    tools: [note],
  });
  return { result: await runtime.run('Go').result(), ran: note.ran };
}

test('each decision is added to an earlier log, which only its owner can then read', async () => {
  const path = join(scratch(), 'audit.jsonl');
  copyFileSync(new URL('fixtures/audit-format-1.jsonl', import.meta.url), path);
  await runWith(path);
  const [earlier, added] = readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(added).toEqual({
    ...earlier,
    time: expect.any(String),
    runId: expect.any(String),
    callId: expect.any(String),
  });
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test('a file that holds something else is refused and left alone', async () => {
  const path = join(scratch(), 'rules.json');
  writeFileSync(path, '[]');
  await expect(runWith(path)).rejects.toThrow('No audit log can be written');
  expect(readFileSync(path, 'utf8')).toBe('[]');
});

test('a call whose decision cannot be written does not run', async () => {
  const { result, ran } = await runWith('/dev/full');
  expect([ran, toolMessages(result)]).toEqual([[], [expect.stringContaining('The audit failed: ENOSPC')]]);
});
