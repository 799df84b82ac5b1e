import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import {
  type JsonObject,
  type ModelFiles,
  messageOf,
  TenonError,
  type TokenDecoder,
  type Tokenizer,
  type Vocabulary,
} from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { LRUCache } from 'lru-cache';
import { BytePairEncoder, type Steps } from './bpe.ts';
import { type Section, sectionsOf } from './sections.ts';
import { shield, unshield } from './shield.ts';
import { createNormalizer, createWordSplitter, unsupportedTokenizer, type WordSplitter } from './text-stages.ts';
import { TokenFinder } from './token-finder.ts';
import { type AddedToken, stagesOf, type TokenizerJson } from './tokenizer-json.ts';
import { buildVocabulary } from './vocabulary.ts';

/** How long `encodePrompt` works before it lets the event loop turn. */
const SLICE_MS = 2;
/** Room for 8 million ids: some 250 conversations of 30,000 tokens. */
const TURN_CACHE_BYTES = 32 * 2 ** 20;
const TURN_OVERHEAD_BYTES = 256;
/** Below this length, encoding costs less than looking up. */
const MIN_CACHED_TURN = 48;

/** Reads a checkpoint's `tokenizer.json`. */
export async function loadTokenizer(files: ModelFiles): Promise<Tokenizer> {
  const [json, config] = await Promise.all([files.json('tokenizer.json'), files.json('tokenizer_config.json')]);
  if (!json) {
    throw new TenonError('unsupported_model', `The model "${files.id}" has no tokenizer.json.`, {
      remedy:
        "Check that it is a checkpoint in transformers' layout; save_pretrained() of its tokenizer writes the file.",
    });
  }
  try {
    return createTokenizer(json as unknown as TokenizerJson, config);
  } catch (cause) {
    if (TenonError.isInstance(cause)) throw cause;
    throw new TenonError('damaged_file', `The tokenizer.json of "${files.id}" cannot be used: ${messageOf(cause)}.`, {
      remedy: 'Fetch the model again.',
      cause,
    });
  }
}

function createTokenizer(json: TokenizerJson, config: JsonObject | undefined): Tokenizer {
  const { type = 'BPE', vocab, continuing_subword_prefix, end_of_word_suffix } = json.model;
  if (type !== 'BPE') throw unsupportedTokenizer(`the model ${type}`);
  if (continuing_subword_prefix || end_of_word_suffix) throw unsupportedTokenizer('word prefixes or suffixes');
  // So that a word such as "constructor" is only a key.
  Object.setPrototypeOf(vocab, null);
  return new BpeTokenizer(json, addedTokensOf(json, config));
}

/** As in transformers, `tokenizer_config.json` may add tokens, or override those of the same id. */
function addedTokensOf(json: TokenizerJson, config: JsonObject | undefined): AddedToken[] {
  const tokens = new Map(json.added_tokens?.map((token) => [token.id, token]));
  for (const [id, token] of Object.entries(isObject(config?.added_tokens_decoder) ? config.added_tokens_decoder : {})) {
    if (isObject(token) && typeof token.content === 'string') {
      tokens.set(Number(id), { ...token, content: token.content, id: Number(id) });
    }
  }
  return [...tokens.values()].filter(({ content }) => content !== '');
}

class BpeTokenizer implements Tokenizer {
  readonly vocabulary: Vocabulary;
  readonly #normalize: (text: string) => string;
  readonly #splitWords: WordSplitter;
  readonly #bpe: BytePairEncoder;
  readonly #finders: Record<'raw' | 'normalized' | 'all' | 'special', TokenFinder>;
  /** Prompts queue for their slices, so that a turn of the event loop holds one however many there are. */
  #lastSlice = Promise.resolve();
  readonly #turns = new LRUCache<string, Uint32Array>({
    maxSize: TURN_CACHE_BYTES,
    sizeCalculation: (ids) => ids.byteLength + TURN_OVERHEAD_BYTES,
  });

  constructor(json: TokenizerJson, added: AddedToken[]) {
    const normalizers = stagesOf(json.normalizer);
    const preTokenizers = stagesOf(json.pre_tokenizer);
    const byteLevel = preTokenizers.at(-1)?.type === 'ByteLevel';
    if (preTokenizers.slice(0, -1).some(({ type }) => type === 'ByteLevel')) {
      throw unsupportedTokenizer('a pre-tokenizer after ByteLevel');
    }
    this.#normalize = createNormalizer(normalizers);
    this.#splitWords = createWordSplitter(preTokenizers);
    this.#bpe = new BytePairEncoder(json.model, byteLevel);
    this.vocabulary = buildVocabulary(json, added, byteLevel);

    const late = new Set(normalizers.length > 0 ? added.filter((token) => token.normalized) : []);
    const markers = added.filter((token) => this.vocabulary.markers.has(token.content));
    this.#finders = {
      raw: new TokenFinder(added.filter((token) => !late.has(token))),
      normalized: new TokenFinder([...late], (token) => this.#normalize(token.content)),
      all: new TokenFinder(markers),
      special: new TokenFinder(markers.filter((token) => token.special)),
    };
  }

  shield(text: string, markers: 'all' | 'special' = 'all'): string {
    return shield(text, this.#finders[markers]);
  }

  encode(text: string): number[] {
    const ids: number[] = [];
    for (const _ of this.#encodeSteps(text, ids, (section) => this.#encodeSection(section, ids)));
    return ids;
  }

  async encodePrompt(text: string, signal?: AbortSignal): Promise<number[]> {
    signal?.throwIfAborted();
    const ids: number[] = [];
    let sliceStart = performance.now();
    for (const _ of this.#encodeSteps(text, ids, (section) => this.#encodeTurn(section, ids))) {
      if (performance.now() - sliceStart < SLICE_MS) continue;
      this.#lastSlice = this.#lastSlice.then(() => setImmediate());
      await this.#lastSlice;
      signal?.throwIfAborted();
      sliceStart = performance.now();
    }
    return ids;
  }

  createDecoder(): TokenDecoder {
    const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
    return { push: (id) => utf8.decode(this.vocabulary.bytes(id), { stream: true }), end: () => utf8.decode() };
  }

  *#encodeSteps(text: string, ids: number[], encodeSection: (section: Section) => Steps): Steps {
    for (const section of sectionsOf(text, this.#finders.raw)) {
      if (section.text) yield* encodeSection(section);
      if (section.token) ids.push(section.token.id);
      yield;
    }
  }

  *#encodeTurn(section: Section, ids: number[]): Steps {
    if (section.text.length < MIN_CACHED_TURN) return yield* this.#encodeSection(section, ids);
    // The text itself, as a key, would keep the whole prompt that it was cut from alive.
    const key = `${section.first}${createHash('sha256').update(section.text).digest('base64')}`;
    const known = this.#turns.get(key);
    if (known) {
      for (const id of known) ids.push(id);
      return;
    }
    const start = ids.length;
    yield* this.#encodeSection(section, ids);
    this.#turns.set(key, new Uint32Array(ids.slice(start)));
  }

  *#encodeSection(section: Section, ids: number[]): Steps {
    const normalized = this.#normalize(section.text.toWellFormed());
    for (const { text, first, token } of sectionsOf(normalized, this.#finders.normalized)) {
      if (text) yield* this.#bpe.encode(this.#splitWords(unshield(text), section.first && first), ids);
      if (token) ids.push(token.id);
    }
  }
}
