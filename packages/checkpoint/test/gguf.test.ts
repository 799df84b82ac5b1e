import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { CHAT_TEMPLATE, createHost, GENERATION_DEFAULTS, MODEL_FILES, TOKENIZER } from '@tenon/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ggufFile, uint32, uint64 } from '../../../support/gguf-file.ts';
import { checkpoint } from '../src/index.ts';
import { failure, folderWith, open } from './support.ts';
import { METADATA, saved, tinyGguf, vector } from './tiny-gguf.ts';

const render = (template, tools = []) =>
  template.render({ messages: [{ role: 'user', content: 'hi' }], tools, variables: {} });
const indexOf = async (path) => (await open(MODEL_FILES, path)).json('gguf.json');

test('a lone file, under any name, gives the tokenizer, the template and the stop tokens', async () => {
  const path = await saved(tinyGguf(), 'sha256-0123');
  const tokenizer = await open(TOKENIZER, path);
  expect(tokenizer.encode('ab ab11<tool_call><|im_end|>')).toEqual([4, 6, 3, 3, 8, 7]);
  expect(tokenizer.vocabulary.size).toBe(10);
  expect(tokenizer.vocabulary.markers.get('<tool_call>')).toEqual({ id: 8, special: false });
  expect(render(await open(CHAT_TEMPLATE, path))).toBe('hi<|im_end|>');
  expect(await open(GENERATION_DEFAULTS, path)).toEqual({ stopIds: [7, 9], sampling: { temperature: 0 } });
});

test('sampling settings and a template for tools are kept, however long it is', async () => {
  const long = `{# ${'é'.repeat(400_000)} #}tools`;
  const path = await saved(
    tinyGguf({ 'general.sampling.temp': 0.6, 'general.sampling.top_k': 20, 'tokenizer.chat_template.tool_use': long }),
  );
  expect((await open(GENERATION_DEFAULTS, path)).sampling).toEqual({ temperature: 0.6, topK: 20 });
  const template = await open(CHAT_TEMPLATE, path);
  expect([render(template), render(template, [{}])]).toEqual(['hi<|im_end|>', 'tools']);
});

test("Harmony's <|end|> does not stop a reply", async () => {
  const tokens = METADATA['tokenizer.ggml.tokens'].toSpliced(7, 3, '<|return|>', '<|end|>', '<|call|>');
  const path = await saved(tinyGguf({ 'tokenizer.ggml.tokens': tokens }));
  expect((await open(GENERATION_DEFAULTS, path)).stopIds).toEqual([7, 9]);
});

test('a file that is made from the header has a path for as long as the host lasts', async () => {
  const host = createHost({ plugins: [checkpoint(await saved(tinyGguf()))] });
  const path = await (await host.get(MODEL_FILES)).path('config.json');
  expect(JSON.parse(await readFile(path, 'utf8'))).toMatchObject({ max_position_embeddings: 512 });
  await host.dispose();
  expect(existsSync(dirname(path))).toBe(false);
});

describe('a SentencePiece vocabulary', () => {
  const PIECES = {
    'tokenizer.ggml.model': 'llama',
    'tokenizer.ggml.tokens': ['<unk>', '<s>', '<0x21>', 'ab', 'ba', '\uFEFFa', '  ', '▁', 'a', 'b', '\uFEFF'],
    'tokenizer.ggml.token_type': [2, 3, 6, 1, 1, 1, 4, 1, 1, 1, 1],
    'tokenizer.ggml.scores': [0, 0, 0, -2, -1, -3, -1000, -4, -5, -6, -7],
  };
  const bare = { 'tokenizer.ggml.add_space_prefix': false };

  test.each([
    ['merges by score', bare, 'aba!', [8, 4, 2]],
    [
      'merges by id where all scores are equal',
      { ...bare, 'tokenizer.ggml.scores': Array(11).fill(-1000) },
      'aba',
      [3, 8],
    ],
    ['keeps a byte order mark in a piece', bare, '\uFEFFa', [5]],
    ['merges the runs of spaces that were added', bare, 'a   b', [8, 6, 7, 9]],
    ['puts a space after each marker', {}, 'a<s>b', [7, 8, 1, 7, 9]],
    ['or only first, if it says so', { 'tokenizer.ggml.metaspace.prepend_scheme': 'first' }, 'a<s>b', [7, 8, 1, 9]],
  ])('%s', async (_, changes, text, ids) => {
    expect((await open(TOKENIZER, await saved(tinyGguf({ ...PIECES, ...changes })))).encode(text)).toEqual(ids);
  });
});

describe('another tokenizer', () => {
  const vocab = { a: 0, b: 1, Ġ: 2, 1: 3, ab: 4, 11: 5 };
  const json = { pre_tokenizer: { type: 'ByteLevel' }, model: { vocab, merges: ['1 1'] } };
  const unknown = () => saved(tinyGguf({ 'tokenizer.ggml.pre': 'novel' }));

  test.each([
    [{ 'tokenizer.ggml.pre': 'novel' }, /pre-tokenizer "novel".*--tokenizer/],
    [{ 'tokenizer.ggml.pre': undefined }, /no pre-tokenizer.*--tokenizer/],
    [{ 'tokenizer.ggml.model': 't5' }, /"t5".*--tokenizer/],
  ])('is asked for by %j', async (changes, message) => {
    await expect(open(TOKENIZER, await saved(tinyGguf(changes)))).rejects.toEqual(
      failure('unsupported_model', message),
    );
  });

  test("may be a lone file, which leaves the model's template and stop tokens", async () => {
    const [path, tokenizer] = [await unknown(), await saved(`\uFEFF${JSON.stringify(json)}\r\n`, 'mine.json')];
    expect((await open(TOKENIZER, path, { tokenizer })).encode('11')).toEqual([5]);
    expect(render(await open(CHAT_TEMPLATE, path, { tokenizer }))).toBe('hi<|im_end|>');
    expect((await open(GENERATION_DEFAULTS, path, { tokenizer })).stopIds).toEqual([7, 9]);
  });

  test("brings its template, and leaves none of the model's added tokens", async () => {
    const model = await folderWith({
      'config.json': { own: true },
      'chat_template.jinja': 'own',
      'tokenizer_config.json': { added_tokens_decoder: { 9: { content: '11' } } },
    });
    const tokenizer = await folderWith({
      'config.json': {},
      'tokenizer.json': json,
      'tokenizer_config.json': { chat_template: 'other' },
    });
    expect(render(await open(CHAT_TEMPLATE, model, { tokenizer }))).toBe('other');
    expect((await open(TOKENIZER, model, { tokenizer })).encode('11')).toEqual([5]);
    expect(await (await open(MODEL_FILES, model, { tokenizer })).json('config.json')).toEqual({ own: true });
  });

  test.each([
    [{ 'tokenizer.json': { model: { vocab: { b: 0, a: 1 }, merges: [] } } }, 'invalid_config', /other tokens than/],
    [{ 'config.json': {} }, 'unsupported_model', /The tokenizer .* has no tokenizer\.json/],
  ])('with the files %j is refused', async (files, code, message) => {
    const opening = open(TOKENIZER, await unknown(), { tokenizer: await folderWith(files) });
    await expect(opening).rejects.toEqual(failure(code, message));
  });
});

describe('a split file', () => {
  const part = (index, name) => ({ 'split.no': index, 'split.count': 2, name });
  const first = () => saved(tinyGguf(part(0)), 'm-00001-of-00002.gguf');
  async function second(bytes) {
    const path = join(dirname(await first()), 'm-00002-of-00002.gguf');
    await writeFile(path, bytes);
    return path;
  }

  test('opens from any part, or from its folder', async () => {
    const path = await second(ggufFile(part(1), [vector('rope_freqs.weight')]));
    for (const id of [path, dirname(path)]) {
      expect(await indexOf(id)).toMatchObject({
        settings: { context_length: 512 },
        tensors: [{ file: 'm-00001-of-00002.gguf' }, { file: 'm-00002-of-00002.gguf', values: Array(8).fill(2) }],
      });
    }
  });

  test.each([
    ['missing', first, /m-00002-of-00002\.gguf is missing/],
    ['renamed', () => saved(tinyGguf(part(0))), /part 1 of 2, but named as 1 of 1/],
    ['a copy of another', () => second(tinyGguf(part(0))), /part 1 of 2, but named as 2 of 2/],
    ['a repeat of tensors', () => second(tinyGguf(part(1))), /"a\.weight" twice/],
  ])('is refused if a part is %s', async (_, make, message) => {
    await expect(indexOf(await make())).rejects.toThrow(message);
  });
});

const patched = (at, bytes) => tinyGguf().fill(bytes, at, at + bytes.length);
const list = (type, length, ...rest) => Buffer.concat([uint32(9), uint32(type), uint64(length), ...rest]);

test.each([
  ['an empty file', Buffer.alloc(0), /does not start as/],
  ['a Git LFS pointer', Buffer.from('version https://git-lfs.github.com/spec/v1\n'), /does not start as/],
  ['a cut header', tinyGguf().subarray(0, 200), /ends before its header does/],
  ['a file cut before its weights', tinyGguf().subarray(0, -32), /ends before "a\.weight" starts/],
  ['version 1', patched(4, uint32(1)), /version is 1/],
  ['a big-endian file', patched(4, Buffer.of(0, 0, 0, 3)), /little-endian/],
  ['millions of tensors', patched(8, uint64(9e6)), /claims 9000000 tensors/],
  ['2⁶³ entries', patched(16, uint64(2n ** 63n)), /claims \d+ entries/],
  ['a long key', patched(24, uint64(2 ** 40)), /bytes in a string/],
  ['a long list', tinyGguf({ a: list(8, 2 ** 32) }), /claims \d+ strings/],
  ['a list past the end', tinyGguf({ a: list(4, 1e6) }), /ends before its header does/],
  ['deep lists', tinyGguf({ a: list(9, 1, ...Array(1e4).fill(list(9, 1).subarray(4))) }), /"a" is a list of lists/],
  ['an unknown kind of value', tinyGguf({ a: uint32(13) }), /"a" has the type 13/],
  ['no alignment', tinyGguf({ 'general.alignment': 0 }), /alignment/],
  ['five dimensions', tinyGguf({}, [vector('a', { shape: [1, 1, 1, 1, 8] })]), /5 dimensions/],
  ['a far offset', tinyGguf({}, [vector('a', { offset: 2 ** 63 })]), /ends before "a" starts/],
  ['an odd offset', tinyGguf({}, [vector('a', { offset: 4 })]), /not aligned/],
  ['one offset for two', tinyGguf({}, [vector('a'), vector('b', { offset: 0 })]), /overlaps/],
  ['a number for the tokens', tinyGguf({ 'tokenizer.ggml.tokens': 3 }), /not a list of strings/],
  ['too few token types', tinyGguf({ 'tokenizer.ggml.token_type': [1] }), /11 tokens and 1 token types/],
])('%s is reported as damage', async (_, bytes, message) => {
  await expect(open(TOKENIZER, await saved(bytes))).rejects.toEqual(failure('damaged_file', message));
});

test('a mangled file opens, or is refused with an error of our own', async () => {
  const sound = tinyGguf({}, [vector('a.weight'), vector('rope_freqs.weight')]);
  const path = await saved(sound);
  const byte = fc.oneof(fc.nat(13), fc.nat(255));
  const flipped = fc.array(fc.tuple(fc.nat(sound.length - 1), byte), { maxLength: 3 }).map((edits) => {
    const bytes = Buffer.from(sound);
    for (const [at, value] of edits) bytes[at] = value;
    return bytes;
  });
  const cut = fc.nat(sound.length).map((length) => sound.subarray(0, length));
  const property = fc.asyncProperty(fc.oneof(flipped, flipped, cut), async (bytes) => {
    await writeFile(path, bytes);
    const host = createHost({ plugins: [checkpoint(path)] });
    try {
      const { tensors } = await (await host.get(MODEL_FILES)).json('gguf.json');
      expect(tensors.filter(({ offset, room }) => !(room > 0 && offset + room <= bytes.length))).toEqual([]);
      await host.get(GENERATION_DEFAULTS);
    } catch (error) {
      if (!['damaged_file', 'unsupported_model'].includes(error.code)) throw error;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
