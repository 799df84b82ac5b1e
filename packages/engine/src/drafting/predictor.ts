import { Corpus, END, isWordByte, LONGEST_MATCH } from './corpus.ts';
import { type Cue, type Source, type Vote, valueCue } from './votes.ts';

const NEWLINE = 0x0a;
const ZERO = 0x30;
const BACKSLASH = 0x5c;
/** The letter after the backslash, for a line break and a tab. */
const ESCAPES = new Map([
  [NEWLINE, 0x6e],
  [0x09, 0x74],
]);
/** An empty value in a hint. A flag's `true` is as good a guess as any, and the others are none. */
const PLACEHOLDER = /(?<=")"|(?<=\[)\]|(?<=\{)\}|(?<![\w"])(?:0|null|(?<flag>true))\b/gi;
const QUOTED_VALUE_ENDS = new Set([...Buffer.from('"<\n'), END]);
const BARE_VALUE_ENDS = new Set([...Buffer.from(',}])<\n'), END]);
/** A value seldom ends with one of these. */
const UNFINISHED = new Set(Buffer.from(' ,-:/'));
/** The length of match by which the reply is taken to follow a skeleton. */
const FOLLOWING = 8;
/** At a hint's start and at a gap, a copy is as likely as if so many bytes had matched. */
const HEAD_START = 24;
/** Text between special tokens that is shorter than this is a role's name, and no turn. */
const SHORTEST_TURN = 16;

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
  readonly #lastTurnStart: number;
  readonly #hintsStart: number;
  readonly #replyStart: number;
  /** Positions in the hints at which a copy may well go another way. */
  readonly #forks = new Map<number, Cue>();
  #place: Place;

  /** In the prompt, {@link END} stands for each special token. */
  constructor(prompt: Uint8Array, hints: readonly string[]) {
    const corpus = this.#corpus;
    for (const byte of prompt) corpus.push(byte);
    corpus.push(END);
    this.#lastTurnStart = lastTurnOf(prompt);
    this.#hintsStart = corpus.bytes.length;
    const cursors = new Map<number, number>();
    // Each hint is followed by another, as one call may be by the next.
    for (const hint of [...hints, ...hints.slice(0, 1)]) {
      const [start, bytes] = [corpus.bytes.length, Buffer.from(`${hint}\n`)];
      cursors.set(start, HEAD_START);
      for (const { index, groups } of bytes.toString('latin1').matchAll(PLACEHOLDER)) {
        this.#forks.set(start + index, groups?.flag ? 'flag' : 'placeholder');
      }
      this.#forks.set(start + bytes.length - 1, 'anotherCall');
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
    if (left.length > 0) gaps = left.map((position) => this.#valueEnd(position));

    const followed = [...this.#place.cursors, ...resumed.map((gap) => [gap, HEAD_START] as const)].filter(
      ([position]) => this.#copyOf(position) === byte,
    );
    corpus.push(byte);
    const cursors = corpus.matches();
    for (const [position, length] of followed) {
      // The backslash of an escape stands for no byte of the source.
      const next = byte === BACKSLASH && corpus.bytes[position] !== byte ? position : position + 1;
      cursors.set(next, Math.min(Math.max(length + 1, cursors.get(next) ?? 0), LONGEST_MATCH));
    }
    this.#place = { cursors, gaps };
  }

  /** Every guess at the next byte. `atTokenEnd` says that the model itself ended a token here. */
  votes(atTokenEnd: boolean): Vote[] {
    const { bytes } = this.#corpus;
    let word = 0;
    while (word < LONGEST_MATCH && isWordByte(bytes[bytes.length - 1 - word])) word++;
    const nothing: Vote = { byte: END, source: 'nothing', length: 1, cues: word > 0 ? ['inWord'] : [] };
    if (this.#place.gaps.length > 0) nothing.cues.push('inValue');
    const votes = [nothing];
    for (const [position, length] of this.#place.cursors)
      votes.push(this.#copyVote(position, length, word, atTokenEnd));
    for (const gap of this.#openGaps()) {
      const cues: Cue[] = word === 0 ? ['afterPunctuation'] : word === 1 && bytes.at(-1) === ZERO ? ['afterZero'] : [];
      votes.push({
        byte: bytes[gap] ?? END,
        source: this.#corpus.isQuoted(gap) ? 'quotedGap' : 'bareGap',
        length: 1,
        cues,
      });
    }
    return votes;
  }

  /** `word` is how many bytes of a word the reply ends with. */
  #copyVote(position: number, length: number, word: number, atTokenEnd: boolean): Vote {
    const { bytes } = this.#corpus;
    const fork = this.#forks.get(position);
    const byte = fork === 'placeholder' ? END : this.#copyOf(position);
    const cues: Cue[] = fork ? [fork] : byte === END ? ['end'] : [];
    if (word > 0) {
      const goesOn = isWordByte(byte);
      const same = length >= word && !isWordByte(bytes[position - 1 - word]);
      cues.push(!goesOn ? 'pastWord' : same ? 'restOfWord' : 'restOfOtherWord');
      if (atTokenEnd) cues.push(goesOn ? 'splitsWord' : 'followsToken');
      if (this.#place.gaps.length > 0 && position < this.#hintsStart) cues.push(valueCue(byte, bytes[position + 1]));
    }
    return { byte, source: this.#sourceAt(position), length, cues };
  }

  /** The next byte of a copy from this position. Inside quotes, the prompt's line breaks and tabs are escaped. */
  #copyOf(position: number): number {
    const { bytes } = this.#corpus;
    const byte = bytes[position] ?? END;
    const letter = position < this.#hintsStart && this.#corpus.isQuoted(bytes.length) && ESCAPES.get(byte);
    if (!letter) return byte;
    return bytes.at(-1) === BACKSLASH ? letter : BACKSLASH;
  }

  #sourceAt(position: number): Source {
    if (position >= this.#hintsStart) return position >= this.#replyStart ? 'reply' : 'hint';
    return position >= this.#lastTurnStart ? 'lastTurn' : 'history';
  }

  /** The values, in the skeletons that the reply follows most closely, in whose place it starts its own with `byte`. */
  #valuesLeft(byte: number): number[] {
    const skeletons = [...this.#place.cursors].filter(([position]) => position >= this.#hintsStart);
    const longest = skeletons.reduce((most, [, length]) => Math.max(most, length), FOLLOWING);
    const leaders = skeletons.filter(([, length]) => length === longest).map(([position]) => position);
    const lost = leaders.every((position) => this.#corpus.bytes[position] !== byte);
    return leaders.filter((position) => {
      const fork = this.#forks.get(position);
      return fork === 'placeholder' || fork === 'flag' || (lost && position >= this.#replyStart);
    });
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

function lastTurnOf(prompt: Uint8Array): number {
  let start = prompt.length;
  for (let end = start; end - start < SHORTEST_TURN && start > 0; ) {
    end = start - 1;
    start = prompt.subarray(0, end).lastIndexOf(END) + 1;
  }
  return start;
}
