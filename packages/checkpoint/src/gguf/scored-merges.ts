import type { Token } from './tokens.ts';

/** SentencePiece's limit is 16 characters by default, and a longer piece costs the square of its length here. */
const MAX_PIECE_LENGTH = 128;
const RUN = /^(?:▁+|\n+|\t+)$/;

/** The merges that transformers derives from a SentencePiece model: every way to cut a piece, best score first. */
export function scoredMerges(
  tokens: readonly Token[],
  vocabulary: Record<string, number>,
  scores: readonly number[],
): [string, string][] {
  const normal = tokens.filter(({ kind }) => kind === 'normal');
  const scoreOf = scorer(normal, vocabulary, scores);
  normal.sort((one, other) => scoreOf(other) - scoreOf(one));
  const byId = (text: string) => vocabulary[text] ?? 0;
  const cutsOf = ({ text }: Token) => {
    const cuts: [string, string][] = [];
    for (let at = 1; at < text.length && text.length <= MAX_PIECE_LENGTH; at++) {
      const [left, right] = [text.slice(0, at), text.slice(at)];
      if (left in vocabulary && right in vocabulary) cuts.push([left, right]);
    }
    return cuts.sort(([one], [other]) => byId(one) - byId(other));
  };
  // Gemma's runs of whitespace are pieces of the user's, whose scores the converter overwrites. They merge first.
  const runs = tokens.filter(({ kind, text }) => kind === 'user' && RUN.test(text)).flatMap(cutsOf);
  runs.sort((one, other) => other[0].length - one[0].length || other[1].length - one[1].length);
  return [...runs, ...normal.flatMap(cutsOf)];
}

/** A file that was converted from `tokenizer.json` alone has one score for all, and then the ids give the order. */
function scorer(normal: readonly Token[], vocabulary: Record<string, number>, scores: readonly number[]) {
  const stored = ({ id }: Token) => scores[id] ?? 0;
  if (new Set(normal.map(stored)).size > 1) return stored;
  // In the vocabularies of Llama 2 and Mistral, where `▁▁` comes before `▁`, spaces merge last.
  const spacesLast = (vocabulary['▁▁'] ?? Infinity) < (vocabulary['▁'] ?? 0);
  return ({ id, text }: Token) => (spacesLast && /^▁+$/.test(text) ? -scores.length - normal.length : -id);
}
