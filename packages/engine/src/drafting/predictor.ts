import { Corpus, LONGEST_MATCH } from './corpus.ts';

export const W = {
  hint: 8,
  reply: 2,
  prompt: 0.5,
  recent: 2,
  recentBytes: 300,
  wholeWord: 3,
  partWord: 0.3,
  inWord: 3,
  gap: 200,
  gapQuoted: 12,
  noveltyInWord: 5,
  novelty: 50,
  agree: 0.1,
  gapLength: 8,
  resumed: 8,
  start: 32,
  sameValue: 0.7,
  another: 0.3,
  pastWord: 0.8,
  rival: 1,
  power: 2,
  worth: 0.6,
  prior: 4,
};

/** Stands where a text ends and nothing can be copied. It is never part of UTF-8. */
export const END = 0xff;
const NEWLINE = 0x0a;
/** An empty value in a hint. */
const PLACEHOLDER = /(?<=")"|(?<=\[)\]|(?<=\{)\}|(?<![\w"])(?:0|true|false|null)\b/gi;
const QUOTED_VALUE_ENDS = new Set([...Buffer.from('"<\n'), END]);
const BARE_VALUE_ENDS = new Set([...Buffer.from(',}])<\n'), END]);
/** A value seldom ends with one of these. */
const UNFINISHED = new Set(Buffer.from(' ,-:/'));

/** A guess at the next byte. */
export interface Prediction {
  byte: number;
  chance: number;
}

interface Place {
  /** Positions that the reply may be copying from, each with the length of its match. */
  cursors: ReadonlyMap<number, number>;
  /** Where the copying may resume, once the reply has finished a value of its own. */
  gaps: readonly number[];
}

/**
 * Predicts a reply byte by byte, as a copy of the prompt, the hints or itself. Every earlier place that follows the
 * same bytes votes for what came next there. Where the reply leaves a skeleton to write a value of its own, the place
 * after the skeleton's value votes too. It works on bytes because a word has different tokens in prose and in a call.
 */
export class Predictor {
  readonly #corpus = new Corpus();
  readonly #hintsStart: number;
  readonly #replyStart: number;
  /** Positions at which a copy may well go another way, with the chance that it does not. A placeholder's is 0. */
  readonly #forks = new Map<number, number>();
  #place: Place;

  constructor(prompt: Iterable<Uint8Array>, hints: readonly string[]) {
    const corpus = this.#corpus;
    for (const bytes of prompt) for (const byte of bytes) corpus.push(byte);
    corpus.push(END);
    this.#hintsStart = corpus.bytes.length;
    const cursors = new Map<number, number>();
    // Each hint is followed by another, as one call may be by the next.
    for (const hint of [...hints, ...hints.slice(0, 1)]) {
      const [start, bytes] = [corpus.bytes.length, Buffer.from(`${hint}\n`)];
      cursors.set(start, W.start);
      for (const { index } of bytes.toString('latin1').matchAll(PLACEHOLDER)) this.#forks.set(start + index, 0);
      this.#forks.set(start + bytes.length - 1, W.another);
      for (const byte of bytes) corpus.push(byte);
    }
    corpus.push(END);
    this.#replyStart = corpus.bytes.length;
    this.#place = { cursors, gaps: [] };
  }

  /** Runs `work`, then forgets the bytes that it pushed. */
  imagine<T>(work: () => T): T {
    const [place, { length }] = [this.#place, this.#corpus.bytes];
    const result = work();
    for (let position = length; position < this.#corpus.bytes.length; position++) this.#forks.delete(position);
    this.#corpus.truncate(length);
    this.#place = place;
    return result;
  }

  /** Adds a byte to the reply. */
  push(byte: number): void {
    const corpus = this.#corpus;
    const resumed = this.#openGaps().filter((gap) => corpus.bytes[gap] === byte);
    const left = resumed.length > 0 ? [] : this.#valuesLeft(byte);
    let gaps = resumed.length > 0 || byte === NEWLINE ? [] : this.#place.gaps;
    if (left.length > 0) {
      this.#forks.set(corpus.bytes.length, W.sameValue);
      gaps = left.map((position) => this.#valueEnd(position));
    }

    corpus.push(byte);
    const cursors = corpus.matches();
    // A match that began at a gap or at a hint's start is worth more than the bytes that it has in common.
    const credited = resumed.map((gap) => [gap, W.resumed] as const);
    for (const [position, length] of [...this.#place.cursors, ...credited]) {
      if (corpus.bytes[position] !== byte) continue;
      cursors.set(position + 1, Math.min(Math.max(length + 1, cursors.get(position + 1) ?? 0), LONGEST_MATCH));
    }
    this.#place = { cursors, gaps };
  }

  predict(): Prediction | undefined {
    const { bytes } = this.#corpus;
    let word = 0;
    while (word < LONGEST_MATCH && isWordByte(bytes[bytes.length - 1 - word])) word++;

    const votes = new Map<number, { weight: number; trust: number }>();
    const vote = (position: number, weight: number, trust: number) => {
      const byte = bytes[position] ?? END;
      const other = votes.get(byte) ?? { weight: 0, trust };
      const joined = Math.max(weight, other.weight) + W.agree * Math.min(weight, other.weight);
      if (byte !== END) votes.set(byte, { weight: joined, trust: weight > other.weight ? trust : other.trust });
    };
    for (const [position, length] of this.#place.cursors) {
      const goesOn = word > 0 && isWordByte(bytes[position]);
      const sameWord = length >= word && !isWordByte(bytes[position - 1 - word]);
      const fit = (word === 0 ? 1 : sameWord ? W.wholeWord : W.partWord) * (goesOn ? W.inWord : 1);
      const leavesWord = word > 0 && !goesOn && position < this.#hintsStart && length < LONGEST_MATCH;
      const trust = this.#forks.get(position) ?? (leavesWord ? W.pastWord : 1);
      vote(position, this.#sourceWeight(position) * length ** W.power * fit, trust);
    }
    for (const gap of this.#openGaps()) vote(gap, this.#corpus.isQuoted(gap) ? W.gapQuoted : W.gap, 1);

    let total = 0;
    let best = { byte: END, weight: 0, trust: 0 };
    for (const [byte, { weight, trust }] of votes) {
      total += weight ** W.rival;
      if (weight > best.weight) best = { byte, weight, trust };
    }
    if (best.trust === 0) return undefined;
    total += (word > 0 && isWordByte(best.byte) ? W.noveltyInWord : W.novelty) ** W.rival;
    return { byte: best.byte, chance: (best.trust * best.weight ** W.rival) / total };
  }

  #sourceWeight(position: number): number {
    if (position >= this.#replyStart) return W.reply;
    if (position >= this.#hintsStart) return W.hint;
    return W.prompt + W.recent / (1 + (this.#hintsStart - position) / W.recentBytes);
  }

  /** The values, in the skeletons that the reply follows most closely, in whose place it starts its own with `byte`. */
  #valuesLeft(byte: number): number[] {
    const skeletons = [...this.#place.cursors].filter(([position]) => position >= this.#hintsStart);
    const longest = skeletons.reduce((most, [, length]) => Math.max(most, length), W.gapLength);
    const leaders = skeletons.filter(([, length]) => length === longest).map(([position]) => position);
    const lost = leaders.every((position) => this.#corpus.bytes[position] !== byte);
    return leaders.filter((position) => this.#forks.get(position) === 0 || (lost && position >= this.#replyStart));
  }

  #valueEnd(start: number): number {
    const ends = this.#corpus.isQuoted(start) ? QUOTED_VALUE_ENDS : BARE_VALUE_ENDS;
    let position = start;
    while (!ends.has(this.#corpus.bytes[position] ?? END)) position++;
    return position;
  }

  /** The gaps at which the copying could resume with the next byte. */
  #openGaps(): number[] {
    const corpus = this.#corpus;
    if (UNFINISHED.has(corpus.bytes.at(-1) ?? END)) return [];
    return this.#place.gaps.filter((gap) => corpus.isQuoted(gap) === corpus.isQuoted(corpus.bytes.length));
  }
}

/** Letters, digits, `_`, and all of any character beyond ASCII. */
function isWordByte(byte = END): boolean {
  const letter = byte | 0x20;
  return (
    (letter >= 0x61 && letter <= 0x7a) ||
    (byte >= 0x30 && byte <= 0x39) ||
    byte === 0x5f ||
    (byte >= 0x80 && byte < END)
  );
}
