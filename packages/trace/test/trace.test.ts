import { chmodSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CHAT_MODEL_CHECKS } from '@tenon/testing';
import { trace } from '@tenon/trace';
import { expect, onTestFinished, test } from 'vitest';
import { conformingScript } from '../../../support/conforming-script.ts';
import { callText, collect, scripted, spyTool, user } from '../../core/test/support.ts';

function newFile() {
  const folder = mkdtempSync(join(tmpdir(), 'tenon-trace-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'trace.jsonl');
}
const linesOf = (file) =>
  readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const modeOf = (file) => statSync(file).mode & 0o777;
const time = expect.any(Number);

test("a run's trace has each step's prompt, raw reply, parse, decision, result and times", async () => {
  const file = newFile();
  const raw = callText('note', { text: 'a' });
  const tools = [spyTool('note', { needsApproval: true })];
  const { runtime, requests } = await scripted([raw, 'Done.'], {
    plugins: [trace(file)],
    tools,
    approve: () => ({ type: 'approve' }),
  });
  const events = await collect(runtime.run('Take a note.'));
  const lines = linesOf(file);
  expect(lines).toMatchObject([
    { type: 'run', model: 'scripted' },
    {
      type: 'reply',
      step: 1,
      tools: ['note'],
      prompt: requests[0].prompt,
      raw,
      parse: { message: { toolCalls: [{ name: 'note' }] }, finishReason: 'tool-calls', problems: [] },
      ms: { prompt: time, writing: time },
    },
    { type: 'decision', step: 1, record: { decision: 'allow', by: 'person' }, ms: { waiting: time } },
    { type: 'result', step: 1, status: 'ok', content: 'note ran 1', ms: { running: time } },
    { type: 'reply', step: 2, prompt: requests[1].prompt, raw: 'Done.' },
    { type: 'end', status: 'done', ms: { total: time } },
  ]);
  expect(new Set(lines.map(({ format, runId }) => `${format} ${runId}`))).toEqual(new Set([`1 ${events[0].runId}`]));
  expect(modeOf(file)).toBe(0o600);
  expect(events.filter(({ type }) => type === 'prompt' || type === 'raw')).toEqual([]);
});

test('a reply that fails or is left is traced with what it had written', async () => {
  const file = newFile();
  async function* failing() {
    yield 'Half';
    throw new Error('Lost.');
  }
  const { runtime } = await scripted([failing(), 'Whole'], { plugins: [trace(file)] });
  await expect(runtime.chat({ messages: user('Hi') }).result()).rejects.toThrow('Lost.');
  for await (const { type } of runtime.chat({ messages: user('Hi') })) if (type === 'text') break;
  expect(linesOf(file)).toMatchObject([
    { raw: 'Half', error: { message: 'Lost.' } },
    { raw: 'W', error: { code: 'aborted' } },
  ]);
});

test('an earlier trace is added to, even after a cut line, and closed to others', async () => {
  const file = newFile();
  const cut = '{"format":1,"kind":"tenon-trace","ti';
  writeFileSync(file, cut);
  chmodSync(file, 0o644);
  const { runtime } = await scripted(['Hi'], { plugins: [trace(file)] });
  await runtime.chat({ messages: user('Hi') }).result();
  const [first, second] = readFileSync(file, 'utf8').split('\n');
  expect([first, JSON.parse(second).raw, modeOf(file)]).toEqual([cut, 'Hi', 0o600]);
});

test('a file that holds something else is refused and left as it was', async () => {
  const file = newFile();
  writeFileSync(file, '{"mcpServers": {}}', { mode: 0o644 });
  await expect(scripted([], { plugins: [trace(file)] })).rejects.toThrow(/trace\.jsonl: it holds something else/);
  expect([readFileSync(file, 'utf8'), modeOf(file)]).toEqual(['{"mcpServers": {}}', 0o644]);
});

test('a full disk ends the trace with one warning, and not the run', async () => {
  const warnings = [];
  const { runtime } = await scripted(['Hi'], {
    plugins: [trace('/dev/full')],
    onWarning: ({ code }) => warnings.push(code),
  });
  expect((await runtime.run('Hi').result()).text).toBe('Hi');
  expect(warnings).toEqual(['trace_stopped']);
});

test('a traced model is still a sound ChatModel', async () => {
  const { runtime } = await scripted(conformingScript, { plugins: [trace(newFile())] });
  for (const { name, run } of CHAT_MODEL_CHECKS) expect(await run(runtime.model), name).toBe('passed');
});
