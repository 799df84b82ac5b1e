import { TOKENIZER } from '@tenon/core';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { compileTemplate } from '../src/template/jinja/compile-template.ts';
import { BytePairEncoder } from '../src/tokenizer/bpe.ts';
import { BYTE_CHARACTERS } from '../src/tokenizer/byte-level.ts';
import { failure, folderWith, open } from './support.ts';

// suites/python/tokenizers.test.ts compares real and trained tokenizers with Python's.
const MARKERS = ['<|end|>', '<call>', '<call>s', '[X]', '§'];
const ADDED = MARKERS.map((content, index) => ({ id: 1000 + index, content, special: index === 0 }));

function modelOf(alphabet, merges, settings) {
  const tokens = [...alphabet, ...merges.map((merge) => merge.replace(' ', ''))];
  return { type: 'BPE', vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges, ...settings };
}

const BYTE_LEVEL = {
  added_tokens: ADDED,
  pre_tokenizer: { type: 'ByteLevel' },
  model: modelOf(BYTE_CHARACTERS, ['b c', 'a b', 'Ġ a', 'a a', 'Ġa bc']),
};
const BYTES = BYTE_CHARACTERS.map((_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);
const SENTENCE_PIECE = {
  added_tokens: ADDED,
  pre_tokenizer: { type: 'Metaspace', prepend_scheme: 'never', split: false },
  model: modelOf([...BYTES, ...'▁abc'], ['b c', 'a b', '▁ a', 'a a', '▁a bc'], { byte_fallback: true }),
};

const load = async (json, config = {}) =>
  open(TOKENIZER, await folderWith({ 'tokenizer.json': json, 'tokenizer_config.json': config }));
const fragments = fc.constantFrom(
  ...MARKERS,
  ...'abc <>|[]é😀\n\uFDD0\uFDD1\uFEFF',
  '<|',
  'end|>',
  '<ca',
  'll>',
  'constructor',
);
const texts = fc.string({ unit: fragments, maxLength: 30, size: 'max' });

function pieces(tokenizer, ids) {
  const decoder = tokenizer.createDecoder();
  return [...ids.map((id) => decoder.push(id)), decoder.end()];
}

afterEach(() => vi.restoreAllMocks());

describe.each([
  ['byte-level', BYTE_LEVEL],
  ['SentencePiece', SENTENCE_PIECE],
])('%s', (_, json) => {
  test('merges by rank and then from the left, and takes the longest marker', async () => {
    const tokenizer = await load(json);
    expect(pieces(tokenizer, tokenizer.encode('abc abc<call>saaa'))).toEqual([
      'a',
      'bc',
      ' abc',
      '<call>s',
      'aa',
      'a',
      '',
    ]);
  });

  test('never splits a character, and marks one that the reply cuts off', async () => {
    const tokenizer = await load(json);
    const ids = tokenizer.encode('é😀');
    expect(pieces(tokenizer, ids)).toEqual(['', 'é', '', '', '', '😀', '']);
    expect(pieces(tokenizer, [...ids.slice(0, 3), 99_999])).toEqual(['', 'é', '', '', '\uFFFD']);
  });

  test('keeps marker text as text, even across two messages and through a template', async () => {
    const tokenizer = await load(json);
    const template = compileTemplate('{{ a }}{{ b | tojson | from_json }}');
    const property = fc.property(texts, texts, (a, b) => {
      const ids = tokenizer.encode(`${template.render({ a: tokenizer.shield(a), b: tokenizer.shield(b) })}<|end|>`);
      expect(ids.filter((id) => id >= 1000)).toEqual([1000]);
      expect(pieces(tokenizer, ids).join('')).toBe(`${a}${b}<|end|>`);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  test('shields only special tokens when asked, and leaves other text as it is', async () => {
    const tokenizer = await load(json);
    expect(tokenizer.encode(tokenizer.shield('<|end|><call>', 'special')).filter((id) => id >= 1000)).toEqual([1001]);
    expect(tokenizer.shield('a < b [c]')).toBe('a < b [c]');
  });

  test('gives a prompt the same ids, whatever it has seen before', async () => {
    const tokenizer = await load(json);
    const turn = fc.oneof(texts, fc.constantFrom('abc '.repeat(20), 'a'.repeat(60)));
    const property = fc.asyncProperty(fc.array(turn), async (turns) => {
      expect(await tokenizer.encodePrompt(turns.join('<|end|>'))).toEqual(tokenizer.encode(turns.join('<|end|>')));
    });
    await fc.assert(property, { seed: 1 });
  });

  test('encodes only the turns that are new', async () => {
    const tokenizer = await load(json);
    const turns = ['a', 'b', 'c'].map((word) => `${` ${word}`.repeat(50)}<|end|>`);
    await tokenizer.encodePrompt(turns[0] + turns[1]);
    const encode = vi.spyOn(BytePairEncoder.prototype, 'encode');
    await tokenizer.encodePrompt(turns.join(''));
    expect(encode).toHaveBeenCalledTimes(1);
  });

  test.each([
    ['many words', 'abc '.repeat(50_000)],
    ['one word', 'a'.repeat(200_000)],
  ])('lets other work run during %s, and can be cancelled', async (_, text) => {
    const tokenizer = await load(json);
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => now++);
    const controller = new AbortController();
    setImmediate(() => controller.abort(new Error('cancelled')));
    await expect(tokenizer.encodePrompt(text, controller.signal)).rejects.toThrow('cancelled');
    expect(pieces(tokenizer, tokenizer.encode(text)).join('')).toBe(text);
  });
});

test('takes added tokens from tokenizer_config.json too, and counts no whitespace as a marker', async () => {
  const added = { 1001: { content: '<tool>', special: true }, 1010: { content: '\n\n' } };
  const tokenizer = await load(BYTE_LEVEL, { added_tokens_decoder: added });
  expect(tokenizer.encode('<tool>\n\n')).toEqual([1001, 1010]);
  expect([...tokenizer.vocabulary.markers.keys()]).toEqual(MARKERS.with(1, '<tool>'));
  expect(tokenizer.vocabulary.size).toBe(1011);
});

test.each([
  [{ model: { type: 'Unigram' } }, 'unsupported_model', /Unigram/],
  [{ ...BYTE_LEVEL, normalizer: { type: 'Precompiled' } }, 'unsupported_model', /Precompiled/],
  [{ ...BYTE_LEVEL, pre_tokenizer: { type: 'Whitespace' } }, 'unsupported_model', /Whitespace/],
  [{ model: { vocab: { a: 0 }, merges: ['a b'] } }, 'damaged_file', /merge 0/],
  [{ model: { vocab: { a: 1e12 }, merges: [] } }, 'damaged_file', /no token id/],
  [{}, 'damaged_file', /tokenizer\.json/],
])('refuses by name a tokenizer that it cannot follow (%#)', async (json, code, message) => {
  await expect(load(json)).rejects.toEqual(failure(code, message));
});
