import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll, describe, expect, test } from 'vitest';
import { numberedLines, readJson, readText, toolsIn } from '../src/files.ts';
import { loadPlugins } from '../src/flags/load-plugin.ts';
import { size } from '../src/flags/values.ts';
import { printable, printableJson, printableLine } from '../src/terminal/printable.ts';

const folder = await mkdtemp(join(tmpdir(), 'tenon-cli-'));
afterAll(() => rm(folder, { recursive: true }));

async function saved(name, content) {
  const path = join(folder, name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
  return path;
}

describe("a user's files", () => {
  test('JSON may have a byte order mark, CRLF, comments and trailing commas', async () => {
    const path = await saved('a.json', '\ufeff{\r\n // why\r\n "a": ["x, ]", "http://y",],\r\n}\r\n');
    expect(await readJson(path)).toEqual({ a: ['x, ]', 'http://y'] });
  });

  test('a key __proto__ is only a key', async () => {
    expect(Object.keys(await readJson(await saved('b.json', '{"__proto__": {"a": 1}}')))).toEqual(['__proto__']);
  });

  test('a fault is named with its file and line', async () => {
    await expect(readJson(await saved('c.json', '{\n"a": 1\n"b": 2}'))).rejects.toThrow(/c\.json.*line 3/);
  });

  test('text that is not UTF-8 is refused, not garbled', async () => {
    await expect(readText(await saved('d.txt', Buffer.from('café', 'latin1')))).rejects.toThrow('Save it as UTF-8');
  });

  test('lines keep their numbers, however the bytes arrive', async () => {
    const bytes = [...Buffer.from('é\u2028x\n\r\nlast')].map((byte) => Buffer.of(byte));
    expect(await Readable.from(numberedLines(Readable.from(bytes))).toArray()).toEqual([
      [1, 'é\u2028x'],
      [3, 'last'],
    ]);
  });

  const parameters = { type: 'object' };
  test.each([
    [[{ type: 'function', function: { name: 'f', parameters } }]],
    [{ tools: [{ name: 'f', inputSchema: parameters }] }],
    [{ type: 'function', name: 'f', parameters }],
  ])('tools are read from %j', (value) => {
    expect(toolsIn(value, 'a file')).toEqual([{ name: 'f', parameters }]);
  });
});

describe('the terminal', () => {
  const hostile = 'a\x1b[2J\u202eb\u200b\u{e0041}\r\x9b';

  test('control, bidirectional and invisible characters are spelled out', () => {
    expect(printable(`${hostile}\né`)).toBe('a\\u{1b}[2J\\u{202e}b\u200b\\u{e0041}\\r\\u{9b}\né');
    expect(printableLine(hostile)).toBe('a\\u{1b}[2J\\u{202e}b\\u{200b}\\u{e0041}\\r\\u{9b}');
    expect(printableLine('a\nb')).toBe('a\\nb');
  });

  test('JSON stays the same value in plain ASCII', () => {
    expect(printableJson(hostile)).toMatch(/^[ -~]+$/);
    expect(JSON.parse(printableJson(hostile))).toBe(hostile);
  });
});

describe('plugins', () => {
  const source = (name) => `{ name: '${name}', contract: 1, setup() {} }`;

  test("load from a file, and from a package's folder", async () => {
    const file = await saved('one.mjs', `export default () => [${source('one')}];`);
    await saved('two/package.json', JSON.stringify({ name: 'two', exports: './main.mjs' }));
    await saved('two/main.mjs', `export const two = ${source('two')};`);
    expect(await loadPlugins(file)).toMatchObject([{ name: 'one' }]);
    expect(await loadPlugins(join(folder, 'two'))).toMatchObject([{ name: 'two' }]);
  });

  test('what is no plugin is refused with the cause', async () => {
    await expect(loadPlugins(await saved('three.mjs', 'export default 3;'))).rejects.toThrow('exports no plugin');
    await expect(loadPlugins('parser.py')).rejects.toThrow('JavaScript');
  });
});

test("sizes follow vLLM's units", () => {
  expect(['8192', '32k', '32K', '1.5G'].map(size)).toEqual([8192, 32_000, 32_768, 1.5 * 2 ** 30]);
  expect(() => size('lots')).toThrow('Give a size');
});
