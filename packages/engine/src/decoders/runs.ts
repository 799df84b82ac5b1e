import type { PassEntry } from '../forward.ts';

/** What one run of a graph can take. */
export interface RunLimits {
  /** How many sequences. */
  seats: number;
  /** Only the first of them may have this many tokens or more. */
  longTokens: number;
  /** Bounds a head's scores, which would otherwise take memory in tokens times context. */
  scores: number;
  /** The most tokens of one sequence. */
  mostTokens?: number | undefined;
}

/** Bounds the activations. Larger pieces are no faster. */
const MAX_TOKENS = 320;

/** Cuts an entry into pieces that run one after another. The cuts depend on nothing but the entry. */
export function piecesOf(
  { sequence, position, tokens, rows, revocable = 0 }: PassEntry,
  scores: number,
  mostTokens = MAX_TOKENS,
): PassEntry[] {
  const most = Math.min(Math.ceil(scores / (position + tokens.length)), mostTokens);
  const size = Math.ceil(tokens.length / Math.ceil(tokens.length / most));
  const pieces: PassEntry[] = [];
  for (let start = 0; start < tokens.length; start += size) {
    const end = Math.min(start + size, tokens.length);
    const wanted = Math.max(0, end - Math.max(start, tokens.length - rows));
    pieces.push({
      sequence,
      position: position + start,
      tokens: tokens.slice(start, end),
      rows: wanted,
      revocable: Math.max(0, revocable - (tokens.length - end)),
    });
  }
  return pieces;
}

/** Runs a pass as one or more runs of pieces, and joins each entry's logits. */
export async function inRuns(
  entries: readonly PassEntry[],
  { seats, longTokens, scores, mostTokens }: RunLimits,
  run: (pieces: PassEntry[]) => Promise<Float32Array[]>,
): Promise<Float32Array[]> {
  const jobs = entries.map((entry) => ({ waiting: piecesOf(entry, scores, mostTokens), logits: [] as Float32Array[] }));
  for (;;) {
    const unfinished = jobs.filter(({ waiting }) => waiting.length > 0);
    const long = unfinished.filter(({ waiting }) => (waiting[0]?.tokens.length ?? 0) >= longTokens);
    const seated = [...long.slice(0, 1), ...unfinished.filter((job) => !long.includes(job))].slice(0, seats);
    if (seated.length === 0) return jobs.map(({ logits }) => join(logits));
    const results = await run(seated.flatMap(({ waiting }) => waiting.splice(0, 1)));
    for (const [seat, rows] of results.entries()) if (rows.length > 0) seated[seat]?.logits.push(rows);
  }
}

function join(parts: Float32Array[]): Float32Array {
  if (parts[0] && parts.length === 1) return parts[0];
  const whole = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
