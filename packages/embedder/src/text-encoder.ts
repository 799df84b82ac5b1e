import { Tokenizer } from '@huggingface/tokenizers';
import { type ModelFiles, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';

/** WordPiece makes one token of a word of over 100 characters, so only blanks could need more than this for each. */
const MAX_CHARACTERS_PER_TOKEN = 128;
const RARE_IDEOGRAPHS = /[\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/gu;

/** A text's ids between the model's own markers, cut to its limit. */
export type TextEncoder = (text: string) => { ids: number[]; isCut: boolean };

/** The library's declarations do not resolve under Node's module rules. */
interface Encoding {
  encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
}

export async function loadTextEncoder(files: ModelFiles, maxTokens: number): Promise<TextEncoder> {
  const [json, config] = await Promise.all([files.json('tokenizer.json'), files.json('tokenizer_config.json')]);
  if (!json) throw new TenonError('model_not_found', `${files.id} has no tokenizer.json.`);
  const tokenizer: Encoding = new Tokenizer(json, config ?? {});
  const idsOf = (text: string, framed = false) => tokenizer.encode(text, { add_special_tokens: framed }).ids;
  const [sample, framed] = [idsOf('a'), idsOf('a', true)];
  const start = framed.indexOf(sample[0] as number);
  const [before, after] = [framed.slice(0, start), framed.slice(start + sample.length)];
  const room = maxTokens - before.length - after.length;
  const bert = isObject(json.normalizer) && json.normalizer.type === 'BertNormalizer' ? json.normalizer : {};

  return (text) => {
    const head = text.slice(0, maxTokens * MAX_CHARACTERS_PER_TOKEN);
    // Where the library departs from Python's: it misses ideographs of two code units, and gives a final sigma its form.
    let mended = bert.handle_chinese_chars ? head.replace(RARE_IDEOGRAPHS, ' $& ') : head;
    if (bert.lowercase) mended = mended.replaceAll('Σ', 'σ');
    const ids = idsOf(mended);
    return { ids: [...before, ...ids.slice(0, room), ...after], isCut: ids.length > room || head.length < text.length };
  };
}
