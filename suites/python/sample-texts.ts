import { readFile } from 'node:fs/promises';
import fc from 'fast-check';

const MARKERS = '<s> <|end|> <mask> <tool_call> <think> <|im_end|> <|end_of_text|> <|endoftext|> end <| <0x41>'.split(
  ' ',
);
const WORDS =
  "the The THE it's IT'S we'Ll 1234567 3.14 ٣٤ naïve nai\u0308ve İß ﬁ 東京タワー 한국어 привет हिन्दी 👩‍👩‍👧 __proto__ ...".split(
    ' ',
  );
const SPACES = [' ', ' ', '  ', '    ', '\n', '\r\n', '\n\n', '\t', '\u00a0', '\u0085', '\u3000', '\uFEFF', '\0', '▁'];
const unit = fc.oneof(
  ...[MARKERS, WORDS, WORDS, SPACES, SPACES].map((list) => fc.constantFrom(...list)),
  fc.string({ maxLength: 4 }),
  // Characters that Unicode assigned long ago, since the two sides know different versions of it.
  fc.integer({ min: 0xa0, max: 0x52f }).map((code) => String.fromCodePoint(code)),
);
const prose = await readFile(new URL('../../LICENSE', import.meta.url), 'utf8');

/** Prose, seeded mixtures of markers, scripts and whitespace, and long runs. */
export const texts = [
  ...prose.split('\n\n'),
  ...fc.sample(fc.string({ unit, maxLength: 40, size: 'max' }), { seed: 1, numRuns: 3000 }),
  ...['a', ' ', '1', '東', '=-'].map((text) => text.repeat(2001)),
];
