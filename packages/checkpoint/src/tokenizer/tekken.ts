import { type JsonObject, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { BYTE_CHARACTERS } from './byte-level.ts';
import type { TokenizerJson } from './tokenizer-json.ts';

export const TEKKEN_FILE = 'tekken.json';
export const TEKKEN_NAMES = { bos_token: '<s>', eos_token: '</s>', unk_token: '<unk>', pad_token: '<pad>' };

/** Those of a file that lists none, in the order of their ids. */
const FIRST_SPECIAL_TOKENS =
  '<unk> <s> </s> [INST] [/INST] [AVAILABLE_TOOLS] [/AVAILABLE_TOOLS] [TOOL_RESULTS] [/TOOL_RESULTS] [TOOL_CALLS] ' +
  '[IMG] <pad> [IMG_BREAK] [IMG_END] [PREFIX] [MIDDLE] [SUFFIX] [SYSTEM_PROMPT] [/SYSTEM_PROMPT] [TOOL_CONTENT]';
const MOST_SPECIAL_TOKENS = 100_000;
/** A token costs the square of its length here. */
const LONGEST_TOKEN = 512;

/** Mistral's tokenizer as a `tokenizer.json`. It has ranks and no merges: any two tokens merge whose text is a third. */
export function fromTekken(id: string, { config, vocab, special_tokens: listed }: JsonObject): TokenizerJson {
  const damaged = (problem: string) => new TenonError('damaged_file', `The ${TEKKEN_FILE} of "${id}" ${problem}.`);
  const { pattern, default_vocab_size: size, default_num_special_tokens: first } = isObject(config) ? config : {};
  const isSized = typeof size === 'number' && typeof first === 'number' && first >= 0 && first <= MOST_SPECIAL_TOKENS;
  if (typeof pattern !== 'string' || !isSized || !Array.isArray(vocab)) throw damaged('lacks its config or its vocab');
  const textIn = (entry: unknown, key: string) => {
    if (isObject(entry) && typeof entry[key] === 'string' && entry[key].length <= LONGEST_TOKEN) return entry[key];
    throw damaged(`has a token with no usable ${key}`);
  };

  const tokens = vocab
    .slice(0, size - first)
    .map((entry) =>
      Array.from(Buffer.from(textIn(entry, 'token_bytes'), 'base64'), (byte) => BYTE_CHARACTERS[byte]).join(''),
    );
  const ids = new Map(tokens.map((token, rank) => [token, first + rank]));
  const merges: [string, string][] = [];
  for (const token of tokens) {
    for (let at = 1; at < token.length; at++) {
      const [left, right] = [token.slice(0, at), token.slice(at)];
      if (ids.has(left) && ids.has(right)) merges.push([left, right]);
    }
  }
  const special = Array.isArray(listed)
    ? listed.map((entry) => textIn(entry, 'token_str'))
    : FIRST_SPECIAL_TOKENS.split(' ');
  const pretokenizers = [
    { type: 'Split', pattern: { Regex: pattern }, behavior: 'Isolated' },
    { type: 'ByteLevel', add_prefix_space: false, use_regex: false },
  ];
  return {
    added_tokens: Array.from({ length: first }, (_, id) => ({
      id,
      content: special[id] ?? `<SPECIAL_${id}>`,
      special: true,
    })),
    pre_tokenizer: { type: 'Sequence', pretokenizers },
    decoder: { type: 'ByteLevel' },
    model: {
      type: 'BPE',
      vocab: Object.assign(Object.create(null), Object.fromEntries(ids)),
      merges,
      ignore_merges: true,
    },
  };
}
