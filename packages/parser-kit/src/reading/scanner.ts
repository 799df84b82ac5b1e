import { SLOT, SLOTS } from '../slots.ts';

/** A step of a reader. It yields whenever it needs more text, so it reads like a parser of whole text. */
export type Reading<T> = Generator<undefined, T, undefined>;

/** Texts to look for, made ready by {@link stopsAt}. */
export interface Stops {
  /** The longest first. */
  readonly texts: readonly string[];
  readonly firstCharacters: RegExp;
}

/** Prepares texts for {@link Scanner.until}. Absent and empty ones are left out. */
export function stopsAt(...candidates: (string | undefined)[]): Stops {
  const texts = candidates.filter((text): text is string => Boolean(text)).sort((a, b) => b.length - a.length);
  const firsts = texts.map((text) => `\\u${text.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return { texts, firstCharacters: new RegExp(`[${firsts.join('')}]`, 'g') };
}

const SPACE = /[ \t\r\n]*/y;
const SLOT_VALUE = /[\w.:-]*/y;
const UNDECIDED = Symbol();

/**
 * A cursor over text that is still arriving. Every step waits until its answer cannot change, so a reader made of
 * these steps finds the same however the text is split. A step costs only the text that it passes.
 */
export class Scanner {
  /** Why the text ended, once it has. */
  cause: 'stop' | 'length' | undefined;
  /** The text before the window, in pieces: one growing string would be copied at every look. */
  readonly #passed: string[] = [];
  #window = '';
  #windowStart = 0;
  #at = 0;

  get position(): number {
    return this.#windowStart + this.#at;
  }

  /** Adds text at the end. */
  feed(text: string): void {
    if (this.#at > 0) this.#passed.push(this.#window.slice(0, this.#at));
    this.#window = this.#window.slice(this.#at) + text;
    this.#windowStart += this.#at;
    this.#at = 0;
  }

  /** Goes back to an earlier position. */
  rewind(position: number): void {
    const pieces: string[] = [];
    while (position < this.#windowStart) {
      const piece = this.#passed.pop() ?? '';
      // Only what is needed comes back, or a short step back would copy a long piece each time.
      const kept = Math.max(0, piece.length - (this.#windowStart - position));
      if (kept > 0) this.#passed.push(piece.slice(0, kept));
      pieces.push(piece.slice(kept));
      this.#windowStart -= piece.length - kept;
    }
    if (pieces.length > 0) this.#window = pieces.reverse().join('') + this.#window;
    this.#at = position - this.#windowStart;
  }

  /** The text from an earlier position up to the cursor. */
  since(position: number): string {
    const end = this.position;
    this.rewind(position);
    return this.pass(end - position);
  }

  /** Moves past characters that a step has already seen, and returns them. */
  pass(length: number): string {
    this.#at += length;
    return this.#window.slice(this.#at - length, this.#at);
  }

  /** The next characters, without moving. Fewer, or none, at the end. */
  *peek(length = 1): Reading<string> {
    while (this.#window.length - this.#at < length && !this.cause) yield;
    return this.#window.slice(this.#at, this.#at + length);
  }

  /** Whether the text ends here because the model chose to stop. */
  *stopped(): Reading<boolean> {
    return (yield* this.peek()) === '' && this.cause === 'stop';
  }

  /** The first of these texts that stands here, without moving. */
  *sees(...texts: string[]): Reading<string | undefined> {
    for (;;) {
      const found = this.#lookAt(this.#at, texts);
      if (found !== UNDECIDED) return found;
      yield;
    }
  }

  /** Moves past this text if it stands here. */
  *match(text: string): Reading<boolean> {
    if ((yield* this.sees(text)) === undefined) return false;
    this.#at += text.length;
    return true;
  }

  /** Moves past a run of characters, given as a sticky `/[...]*\/y`, handing it to `sink` as it comes. */
  *stream(run: RegExp, sink: (text: string) => void): Reading<void> {
    for (;;) {
      run.lastIndex = this.#at;
      run.test(this.#window);
      if (run.lastIndex > this.#at) sink(this.pass(run.lastIndex - this.#at));
      if (this.#at < this.#window.length || this.cause) return;
      yield;
    }
  }

  /** Like `stream`, but returns the run whole. */
  *take(run: RegExp): Reading<string> {
    let taken = '';
    yield* this.stream(run, (text) => {
      taken += text;
    });
    return taken;
  }

  /** Moves past whitespace, and returns it. */
  space(): Reading<string> {
    return this.take(SPACE);
  }

  /** Moves up to the next stop and returns it, or to the end. The text before it goes to `sink` as it comes. */
  *until(stops: Stops, sink?: (text: string) => void): Reading<string | undefined> {
    const { firstCharacters, texts } = stops;
    for (;;) {
      let found: string | undefined | typeof UNDECIDED;
      firstCharacters.lastIndex = this.#at;
      while (found === undefined && firstCharacters.test(this.#window)) {
        found = this.#lookAt(firstCharacters.lastIndex - 1, texts);
      }
      const text = this.pass((found === undefined ? this.#window.length : firstCharacters.lastIndex - 1) - this.#at);
      if (text) sink?.(text);
      if (typeof found === 'string') return found;
      if (this.cause) return undefined;
      yield;
    }
  }

  #lookAt(at: number, texts: readonly string[]): string | undefined | typeof UNDECIDED {
    const left = this.#window.length - at;
    for (const text of texts) {
      if (this.#window.startsWith(text, at)) return text;
      if (left < text.length && !this.cause && text.startsWith(this.#window.slice(at))) return UNDECIDED;
    }
    return undefined;
  }
}

/** Runs a step over a text that is already whole. */
export function readWhole<T>(text: string, read: (scan: Scanner) => Reading<T>): T {
  const scan = new Scanner();
  scan.feed(text);
  scan.cause = 'stop';
  const reading = read(scan);
  for (;;) {
    const step = reading.next();
    if (step.done) return step.value;
  }
}

/** The pieces of a format's fixed text, between which a model may write any whitespace or none. */
export function wordsOf(fixed: string): string[] {
  return fixed
    .split(SLOT)
    .flatMap((piece) => piece.split(/\s+|(?<=>)(?=<)/))
    .filter(Boolean);
}

/** Moves past fixed text, with any whitespace before each of its words. Stays put if it is not there. */
export function* matchWords(scan: Scanner, words: readonly string[]): Reading<boolean> {
  const start = scan.position;
  for (const word of words) {
    yield* scan.space();
    if (yield* scan.match(word)) continue;
    if (SLOTS.has(word) && (yield* scan.take(SLOT_VALUE))) continue;
    scan.rewind(start);
    return false;
  }
  return true;
}

/** Looks ahead with a step, and stays put whatever it finds. */
export function* ahead<T>(scan: Scanner, reading: Reading<T>): Reading<T> {
  const start = scan.position;
  const found = yield* reading;
  scan.rewind(start);
  return found;
}
