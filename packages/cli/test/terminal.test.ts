import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../../mcp-bridge/test/helpers.ts';
import { describeRequest } from '../src/agent/ask-approval.ts';
import { checkPauseFile, savePausedRun } from '../src/agent/pause-file.ts';
import { Transcript } from '../src/agent/transcript.ts';

/** What reaches stdout of a text that is streamed a character at a time. */
function streamed(whole) {
  const write = vi.spyOn(process.stdout, 'write').mockImplementation(() => true);
  const { show } = new Transcript();
  for (const text of whole) show({ type: 'text', text });
  const output = write.mock.calls.map(([text]) => text).join('');
  write.mockRestore();
  return output;
}

const tags = (word) => String.fromCodePoint(...[...word].map((letter) => 0xe0000 + letter.codePointAt(0)));

test.each([
  ['Persian', 'می\u200cخواهم\u200f'],
  ['emoji', '👩\u200d💻 ❤\ufe0f 1\ufe0f\u20e3'],
  ['a regional flag', `🏴${tags('gbsct\x7f')}!`],
  ['a variant of a kanji', '葛\u{e0100}'],
  ['Thai with word breaks', 'ภาษา\u200bไทย'],
])('an answer in %s is written as it is', (_, text) => {
  expect(streamed(text)).toBe(text);
});

test('what steers a terminal or hides text is spelled out, and in a question so is all that is unseen', () => {
  expect(streamed(`\x1b\x9b\u202e${tags('a')}`)).toBe('\\u{1b}\\u{9b}\\u{202e}\\u{e0061}');
  expect(describeRequest({ name: 'a', arguments: { path: 'a\u200db' } })).toContain('"a\\u200db"');
});

test('a question names the server where the label leaves it in doubt', () => {
  const request = { name: 'a__b__wipe', origin: { server: 'a', name: 'b__wipe' }, arguments: {} };
  expect(describeRequest(request)).toContain('("b__wipe" of the server "a")');
});

describe('the file of --pause-to', () => {
  test('may be new, empty or a paused run, and nothing else', async () => {
    const at = join.bind(null, scratch());
    const others = { 'notes.txt': 'Notes', 'data.json': '{"format": 1}', 'image.png': Buffer.from([0x89, 0xff]) };
    for (const [name, content] of Object.entries({ ...others, empty: '' })) writeFileSync(at(name), content);
    copyFileSync(new URL('../../core/test/fixtures/state-format-1.json', import.meta.url), at('run.json'));
    for (const name of ['new', 'empty', 'run.json']) await expect(checkPauseFile(at(name))).resolves.toBeUndefined();
    for (const name of [...Object.keys(others), '.', 'none/run.json']) {
      await expect(checkPauseFile(at(name))).rejects.toMatchObject({ code: 'write_failed' });
    }
  });

  test('is left alone if a tool has written it during the run', async () => {
    const warned = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => warned.mockRestore());
    const path = join(scratch(), 'out.txt');
    writeFileSync(path, 'Work');
    const saved = await savePausedRun(path, { runId: 'id' });
    expect([readFileSync(path, 'utf8'), JSON.parse(readFileSync(saved, 'utf8'))]).toEqual(['Work', { runId: 'id' }]);
  });
});
