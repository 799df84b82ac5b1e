import type { AddedToken, Stage, TokenizerJson } from '../tokenizer/tokenizer-json.ts';
import { damagedGguf, type Metadata } from './metadata.ts';
import { PRE_TOKENIZERS } from './pre-tokenizers.ts';
import { scoredMerges } from './scored-merges.ts';
import { namedToken, type Token, tokensOf, unknownTokenizer, vocabularyOf } from './tokens.ts';

const SPACE = '▁';
/** The tokens that Phi-3's tokenizer does not let swallow the whitespace after them. */
const PHI3_PLAIN = ['<unk>', '<s>', '<|endoftext|>'];

/** The `tokenizer.json` that a GGUF file was converted from. */
export function tokenizerJsonOf(metadata: Metadata): TokenizerJson {
  const tokens = tokensOf(metadata);
  const model = metadata.get('tokenizer.ggml.model', 'string');
  const pre = metadata.get('tokenizer.ggml.pre', 'string');
  if (tokens.length === 0) throw unknownTokenizer(metadata, 'no vocabulary');
  if (model === 'llama' || model === 'gemma4' || pre === 'gemma4') return sentencePiece(metadata, tokens, model);
  if (model !== 'gpt2') throw unknownTokenizer(metadata, `a tokenizer of the kind ${JSON.stringify(model)}`);

  const known = PRE_TOKENIZERS.get(pre ?? '');
  if (!known) throw unknownTokenizer(metadata, pre ? `the pre-tokenizer ${JSON.stringify(pre)}` : 'no pre-tokenizer');
  const { stages, ignoreMerges = false, nfc = false } = known;
  // A merge may name an added token. Where whole words are looked up, such a word would slip past the shield.
  const spelt = tokens.filter(({ kind }) => (ignoreMerges ? kind === 'normal' : kind !== 'unused'));
  return {
    added_tokens: addedTokensOf(metadata, tokens),
    normalizer: (metadata.get('tokenizer.ggml.normalizer.nfc', 'boolean') ?? nfc) ? { type: 'NFC' } : null,
    pre_tokenizer: { type: 'Sequence', pretokenizers: stages },
    decoder: { type: 'ByteLevel' },
    model: { type: 'BPE', vocab: vocabularyOf(spelt), merges: mergesOf(metadata), ignore_merges: ignoreMerges },
  };
}

function sentencePiece(metadata: Metadata, stored: Token[], model: string | undefined): TokenizerJson {
  // The converter writes the spaces of added tokens plainly.
  const tokens = stored.map((token) =>
    token.kind === 'user' ? { ...token, text: token.text.replaceAll(' ', SPACE) } : token,
  );
  const vocab = vocabularyOf(tokens.filter(({ kind }) => kind !== 'unused'));
  const scores = () => metadata.list('tokenizer.ggml.scores', 'number') ?? [];
  const strips = model === 'llama' && metadata.get('general.architecture', 'string') === 'phi3';
  const added = addedTokensOf(metadata, tokens).map((token) => ({
    ...token,
    // The converter takes this flag from Gemma 4's markers, so that llama.cpp prints them.
    special: token.special === true || model === 'gemma4',
    rstrip: strips && !PHI3_PLAIN.includes(token.content),
  }));
  return {
    added_tokens: added,
    ...spaceStages(metadata, metadata.get('tokenizer.ggml.add_space_prefix', 'boolean') ?? model === 'llama'),
    decoder: {
      type: 'Sequence',
      decoders: [
        { type: 'Replace', pattern: { String: SPACE }, content: ' ' },
        { type: 'ByteFallback' },
        { type: 'Fuse' },
      ],
    },
    model: {
      type: 'BPE',
      vocab,
      merges: model === 'llama' ? scoredMerges(tokens, vocab, scores()) : mergesOf(metadata),
      unk_token: namedToken(metadata, tokens, 'unknown')?.text ?? null,
      fuse_unk: true,
      byte_fallback: true,
    },
  };
}

/** A file that does not say where a space is put first gets one after every marker, as in Llama 2 and llama.cpp. */
function spaceStages(metadata: Metadata, prefixed: boolean): Pick<TokenizerJson, 'normalizer' | 'pre_tokenizer'> {
  const scheme = metadata.get('tokenizer.ggml.metaspace.prepend_scheme', 'string');
  if (prefixed && (scheme === 'first' || scheme === 'always' || scheme === 'never')) {
    return { pre_tokenizer: { type: 'Metaspace', replacement: SPACE, prepend_scheme: scheme, split: false } };
  }
  const replace: Stage = { type: 'Replace', pattern: { String: ' ' }, content: SPACE };
  return {
    normalizer: {
      type: 'Sequence',
      normalizers: [...(prefixed ? [{ type: 'Prepend', prepend: SPACE }] : []), replace],
    },
  };
}

function addedTokensOf(metadata: Metadata, tokens: readonly Token[]): AddedToken[] {
  // Some files also mark their padding as unknown.
  const unknown = namedToken(metadata, tokens, 'unknown') ?? tokens.find(({ kind }) => kind === 'unknown');
  return tokens
    .filter(
      (token) => token.kind === 'control' || token.kind === 'user' || (token === unknown && token.kind === 'unknown'),
    )
    .map(({ id, text, kind }) => ({ id, content: text, special: kind !== 'user' }));
}

function mergesOf(metadata: Metadata): string[] {
  const merges = metadata.list('tokenizer.ggml.merges', 'string');
  if (!merges) throw damagedGguf(metadata.file, 'its tokenizer has no merges');
  return merges;
}
