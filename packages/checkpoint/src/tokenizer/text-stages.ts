import { SplitPreTokenizer } from '@huggingface/tokenizers';
import { TenonError } from '@tenon/core';
import type { Stage } from './tokenizer-json.ts';

// The package exports this class, but its declarations do not resolve under Node's module rules.
declare module '@huggingface/tokenizers' {
  class SplitPreTokenizer {
    constructor(config: Stage);
    pattern: RegExp;
  }
}

/** Cuts text into the words that merges stay inside. `first` says that the text opens the whole input. */
export type WordSplitter = (text: string, first: boolean) => Iterable<string>;

const GPT2_WORDS = { Regex: String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+` };
const BEHAVIORS = ['Isolated', 'Removed', 'MergedWithPrevious', 'MergedWithNext', 'Contiguous'];

/** The error for a tokenizer that is built in a way that Tenon cannot follow exactly. */
export function unsupportedTokenizer(feature: string): TenonError {
  return new TenonError('unsupported_model', `The model's tokenizer uses ${feature}, which Tenon does not support.`, {
    remedy: 'Use a model with a byte-level or SentencePiece BPE tokenizer.',
  });
}

/** Joins the normalizers of `tokenizer.json`. */
export function createNormalizer(stages: readonly Stage[]): (text: string) => string {
  const steps = stages.map((stage): ((text: string) => string) => {
    const { type, prepend = '', content = '' } = stage;
    if (['NFC', 'NFD', 'NFKC', 'NFKD'].includes(type)) return (text) => text.normalize(type);
    if (type === 'Prepend') return (text) => text && prepend + text;
    if (type === 'Lowercase') return (text) => text.toLowerCase();
    if (type !== 'Replace') throw unsupportedTokenizer(`the normalizer ${type}`);
    const pattern = compilePattern(stage.pattern);
    return (text) => text.replace(pattern, () => content);
  });
  return (text) => steps.reduce((result, step) => step(result), text);
}

/** Joins the pre-tokenizers of `tokenizer.json`. Words are cut as they are asked for, so a caller can pause. */
export function createWordSplitter(stages: readonly Stage[]): WordSplitter {
  const [outer = (text: string) => [text], ...inner] = stages.flatMap(splittersOf);
  return inner.reduce(
    (before, splitter) =>
      function* (text, first) {
        let opens = first;
        for (const piece of before(text, first)) {
          yield* splitter(piece, opens);
          opens = false;
        }
      },
    outer,
  );
}

function splittersOf(stage: Stage): WordSplitter[] {
  switch (stage.type) {
    case 'Split':
      return [splitter(stage.pattern, stage.behavior, stage.invert)];
    case 'Digits':
      return [splitter({ Regex: stage.individual_digits ? '\\p{N}' : '\\p{N}+' })];
    case 'Punctuation':
      return [splitter({ Regex: '[\\p{P}!-/:-@\\[-`{-~]' }, stage.behavior)];
    case 'ByteLevel': {
      const prefix: WordSplitter = (text) => [text.startsWith(' ') ? text : ` ${text}`];
      return [
        ...(stage.add_prefix_space ? [prefix] : []),
        ...(stage.use_regex === false ? [] : [splitter(GPT2_WORDS)]),
      ];
    }
    case 'Metaspace': {
      const { replacement = '▁', prepend_scheme: scheme = stage.add_prefix_space === false ? 'never' : 'always' } =
        stage;
      const replace: WordSplitter = (text, first) => {
        const replaced = text.replaceAll(' ', replacement);
        const prepends = scheme === 'always' || (scheme === 'first' && first);
        return [prepends && !replaced.startsWith(replacement) ? replacement + replaced : replaced];
      };
      return stage.split === false ? [replace] : [replace, splitter({ String: replacement }, 'MergedWithNext')];
    }
    default:
      throw unsupportedTokenizer(`the pre-tokenizer ${stage.type}`);
  }
}

/** Cuts at delimiters, which are the matches of a pattern or, inverted, the stretches between them. */
function splitter(source: Stage['pattern'], behavior = 'Isolated', invert = false): WordSplitter {
  if (!BEHAVIORS.includes(behavior)) throw unsupportedTokenizer(`the split behaviour ${behavior}`);
  const pattern = compilePattern(source);
  const joins = (before: boolean, after: boolean) => {
    if (behavior === 'MergedWithPrevious') return after && !before;
    if (behavior === 'MergedWithNext') return before && !after;
    return behavior === 'Contiguous' && before === after;
  };
  return function* (text) {
    let word = '';
    let afterDelimiter = false;
    for (let position = 0, match: RegExpExecArray | null = null; position < text.length; ) {
      if (!match || match.index < position) match = nextMatch(pattern, text, position);
      const matched = match?.index === position;
      const piece = match && matched ? match[0] : text.slice(position, match?.index);
      const delimiter = matched !== invert;
      position += piece.length;
      if (word && !joins(afterDelimiter, delimiter)) {
        yield word;
        word = '';
      }
      if (!delimiter || behavior !== 'Removed') word += piece;
      afterDelimiter = delimiter;
    }
    if (word) yield word;
  };
}

/** The next match that is not empty. The pattern is shared, so its position is set anew each time. */
function nextMatch(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match[0]) return match;
    pattern.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
  }
  return null;
}

/** The library translates Oniguruma's dialect, in which these patterns are written. */
function compilePattern(pattern: Stage['pattern']): RegExp {
  if (!pattern || (pattern.Regex ?? pattern.String) === undefined) throw new Error('a stage has no pattern');
  return new SplitPreTokenizer({ type: 'Split', pattern, invert: true }).pattern;
}
