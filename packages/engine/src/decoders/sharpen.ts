/** A token that is this far below the likeliest has less than a thousandth of its chance. */
const MARGIN = 7;
/** Bounds the cost where many tokens are about as likely. */
const MOST_TOKENS = 24;

/** What exact logits are computed from. */
export interface ExactHead {
  /** The tokens' rows of the checkpoint's own matrix, times the factor of the logits. */
  rowsOf(tokens: readonly number[]): Float32Array;
  cap: number | undefined;
}

/**
 * Computes the likeliest of a row's logits again, in place. The head is the largest matrix, and rounding it does the
 * most harm, yet only a few of its rows ever matter at once, and those are quickly read from the file.
 */
export function sharpen(logits: Float32Array, hidden: Float32Array, { rowsOf, cap }: ExactHead): void {
  const tokens = likeliest(logits);
  if (tokens.length < 2) return;
  const rows = rowsOf(tokens);
  for (const [index, token] of tokens.entries()) {
    const start = index * hidden.length;
    let sum = 0;
    for (let at = 0; at < hidden.length; at++) sum += (rows[start + at] as number) * (hidden[at] as number);
    logits[token] = cap ? cap * Math.tanh(sum) : sum;
  }
}

/** In one pass over the logits, which keeps a bar that only rises. */
function likeliest(logits: Float32Array): number[] {
  const best: number[] = [];
  const logitAt = (rank: number) => logits[best[rank] as number] as number;
  let bar = -Infinity;
  for (let token = 0; token < logits.length; token++) {
    const logit = logits[token] as number;
    if (!(logit > bar)) continue;
    let rank = best.length;
    while (rank > 0 && logitAt(rank - 1) < logit) rank--;
    best.splice(rank, 0, token);
    if (best.length > MOST_TOKENS) best.pop();
    bar = Math.max(logitAt(0) - MARGIN, best.length === MOST_TOKENS ? logitAt(MOST_TOKENS - 1) : bar);
  }
  return best.filter((_, rank) => logitAt(rank) > logitAt(0) - MARGIN);
}
