import { readFile } from 'node:fs/promises';
import { MODEL_FILES, TOKENIZER } from '@tenon/core';
import { expect, test, vi } from 'vitest';
import { chooseGguf } from '../src/gguf/choose.ts';
import { mockHub } from './mock-hub.ts';
import { failure, open } from './support.ts';
import { tinyGguf, vector } from './tiny-gguf.ts';
import './tiny-model.ts';

const NAME = 'tiny-Q4_K_M.gguf';
const FILE = tinyGguf({ padding: 'x'.repeat(1.5e6) }, [
  vector('a', { shape: [2 ** 20], data: new Float32Array(2 ** 20) }),
]);

async function ggufHub() {
  const hub = await mockHub({ [NAME]: FILE, 'tiny-Q8_0.gguf': tinyGguf(), 'config.json': Buffer.from('{}') });
  vi.stubEnv('HF_ENDPOINT', hub.url);
  return hub;
}

test('the tokenizer of owner/repo:QUANT costs the header alone, and then needs no network', async () => {
  const hub = await ggufHub();
  expect((await open(TOKENIZER, 'acme/tiny:q4_k_m')).encode('ab')).toEqual([4]);
  expect(hub.downloads().map(({ headers }) => headers.range)).toEqual(['bytes=0-1048575', 'bytes=1048576-2097151']);

  vi.stubEnv('HF_HUB_OFFLINE', '1');
  for (const id of ['acme/tiny', 'acme/tiny:Q4_K_M@main', `acme/tiny@main:${NAME}`]) {
    expect((await open(TOKENIZER, id)).encode('ab')).toEqual([4]);
  }
  await expect(open(TOKENIZER, 'acme/tiny:Q8_0')).rejects.toEqual(failure('model_not_found', /Q8_0\.gguf.*OFFLINE/));
});

test('a mirror may ignore ranges, and only the chosen file is fetched whole', async () => {
  const hub = await ggufHub();
  hub.intercept = (request, response) => request.url.endsWith(NAME) && response.end(FILE);
  const files = await open(MODEL_FILES, 'acme/tiny:Q4_K_M');
  expect((await files.json('gguf.json')).tensors).toMatchObject([{ name: 'a', room: 2 ** 22 }]);
  expect((await readFile(await files.path(NAME))).equals(FILE)).toBe(true);
  expect(hub.downloads().filter(({ url }) => !url.endsWith(NAME))).toEqual([]);
});

const SPLIT = ['Q8_0/m-Q8_0-00001-of-00002.gguf', 'Q8_0/m-Q8_0-00002-of-00002.gguf'];
const LISTED = [
  ...SPLIT,
  ...'m-BF16 m.f16 mmproj-F16 m-Q4_K_M m-UD-Q4_K_M m-UD-Q4_K_XL m_q4_0 a-Q6_K b-Q6_K'
    .split(' ')
    .map((stem) => `${stem}.gguf`),
];
const choose = (quant) =>
  chooseGguf(
    'id',
    LISTED.map((name) => ({ name })),
    quant,
  ).map(({ name }) => name);

test.each([
  [undefined, ['m-Q4_K_M.gguf']],
  ['F16', ['m.f16.gguf']],
  ['Q4_0', ['m_q4_0.gguf']],
  ['UD-Q4_K_M', ['m-UD-Q4_K_M.gguf']],
  ['Q4_K_XL', ['m-UD-Q4_K_XL.gguf']],
  ['Q8_0', SPLIT],
])('the type %s picks %j', (quant, names) => expect(choose(quant)).toEqual(names));

test.each([
  ['Q4_K', /no GGUF file of the type Q4_K.*m-BF16\.gguf/],
  ['Q6_K', /several.*: a-Q6_K\.gguf, b-Q6_K\.gguf\.$/],
])('the type %s is refused, with the choices', (quant, message) => expect(() => choose(quant)).toThrow(message));
