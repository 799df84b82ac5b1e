import { memo } from '../memo.ts';
import { ANY_CHAR, type CharSet, CODE_POINTS, holds, intersect, rank, subtract } from '../regular/char-set.ts';
import { cutsOf, derive, isInhabited } from '../regular/derivatives.ts';
import type { Term, Terms } from '../regular/terms.ts';
import { plainLengthOf, uncounted, widened } from './shortcuts.ts';
import { exactly, finalState, State } from './state.ts';
import type { Transitions } from './transitions.ts';

/** How the characters of a text are written: as they are, or with escapes and then a closing quote. */
export interface Spelling {
  escapes: 'none' | 'json' | 'python';
  /** Whether printable ASCII is never escaped without need, so that a text of it has one spelling. */
  canonical: boolean;
}

export const RAW: Spelling = { escapes: 'none', canonical: true };
export const QUOTED = {
  json: { value: { escapes: 'json', canonical: false }, key: { escapes: 'json', canonical: true } },
  python: { value: { escapes: 'python', canonical: true }, key: { escapes: 'python', canonical: true } },
} as const;

/** The characters that have an escape of one letter, by that letter. */
export const SHORT_ESCAPES = new Map(Object.entries({ '"': 34, '\\': 92, b: 8, f: 12, n: 10, r: 13, t: 9 }));
const UNPRINTABLE = subtract(ANY_CHAR, [0x20, 0x7f]);
const [QUOTE, BACKSLASH, SLASH, ASTRAL] = [0x22, 0x5c, 0x2f, 0x10000];

/** A way to write a number as digits, each of one byte. */
interface Digits {
  radix: number;
  /** The digit that a byte stands for. It is out of range for any other byte. */
  read(byte: number): number;
}
const CONTINUATION: Digits = { radix: 64, read: (byte) => byte - 0x80 };
const HEX: Digits = { radix: 16, read: (byte) => Number.parseInt(String.fromCharCode(byte), 16) };
/** For each length of UTF-8: the first byte that starts it, and the characters that it spells. */
const UTF8: readonly (readonly [lead: number, size: number, characters: CharSet])[] = [
  [0xf0, 64 ** 3, [ASTRAL, CODE_POINTS]],
  [0xe0, 64 ** 2, intersect(ANY_CHAR, [0x800, ASTRAL])],
  [0xc0, 64, [0x80, 0x800]],
];

/** Turns regular languages of characters into automata over the bytes of one spelling. */
export class Speller {
  readonly #terms: Terms;
  readonly #transitions: Transitions;
  readonly #spelling: Spelling;
  readonly #end: State;
  readonly #states = new Map<Term, State | null>();
  readonly #anyDigits = new Map<string, State>();

  constructor(terms: Terms, transitions: Transitions, spelling: Spelling) {
    this.#transitions = transitions;
    this.#terms = terms;
    this.#spelling = spelling;
    this.#end = finalState(transitions);
  }

  /** The start of the automaton, or null if the language is empty. */
  stateOf(term: Term): State | null {
    const known = this.#states.get(term);
    if (known !== undefined) return known;
    const state = isInhabited(this.#terms, term) ? this.#create(term) : null;
    this.#states.set(term, state);
    return state;
  }

  #create(term: Term): State {
    const raw = this.#spelling.escapes === 'none';
    if (raw && term.nullable && !this.#reaches(term, ANY_CHAR, 0, CODE_POINTS)) return this.#end;
    const state = new State(this.#transitions, raw && term.nullable, (byte) => {
      if (byte >= 0x80) return this.#lead(term, byte);
      if (raw) return this.#after(term, byte);
      if (byte === QUOTE) return term.nullable ? this.#end : null;
      if (byte === BACKSLASH) return this.#escape(term);
      return byte < 0x20 ? null : this.#after(term, byte);
    });
    const other = (like: Term) => (like === term ? undefined : (this.stateOf(like) ?? undefined));
    state.shortcuts = {
      // Unquoted text may end inside any token that is too long, and only a walk finds those places.
      plainLength: () => (raw && term.longest < Infinity ? undefined : plainLengthOf(this.#terms, term)),
      twin: (reach) => other(uncounted(this.#terms, term, reach)),
      wider: () => (raw ? undefined : other(widened(this.#terms, term))),
    };
    return state;
  }

  #after(term: Term, point: number): State | null {
    return this.stateOf(derive(this.#terms, term, point));
  }

  #lead(term: Term, byte: number): State | null {
    const [lead = 0, size = 0, characters] = UTF8.find(([first]) => byte >= first) ?? [];
    return characters ? this.#digits(term, characters, CONTINUATION, (byte - lead) * size, size) : null;
  }

  #escape(term: Term): State | null {
    const { escapes, canonical } = this.#spelling;
    // In a string of known form, needless escapes would only keep its next bytes from being forced.
    const free = !canonical && term.isRun;
    const wide = free ? ANY_CHAR : UNPRINTABLE;
    const characters = escapes === 'python' ? intersect(wide, [0, ASTRAL]) : wide;
    if (
      !this.#after(term, QUOTE) &&
      !this.#after(term, BACKSLASH) &&
      !this.#reaches(term, characters, 0, CODE_POINTS)
    ) {
      return null;
    }
    return new State(this.#transitions, false, (byte) => {
      if (byte === 0x75) return this.#codeUnit(term, characters, 0, ASTRAL);
      const point = byte === SLASH && free ? SLASH : SHORT_ESCAPES.get(String.fromCharCode(byte));
      return point === undefined ? null : this.#after(term, point);
    });
  }

  /** The hexadecimal digits of a code unit among the `size` that start at `low`, and of its low surrogate if it needs one. */
  #codeUnit(term: Term, characters: CharSet, low: number, size: number): State | null {
    const [from, to] = [Math.max(low, 0xd800), Math.min(low + size, 0xdc00)];
    const astral = (unit: number) => ASTRAL + (unit - 0xd800) * 0x400;
    if (from >= to || !this.#reaches(term, characters, astral(from), astral(to))) {
      return this.#digits(term, characters, HEX, low, size);
    }
    if (size > 1) {
      return this.#digit(HEX, (digit) => this.#codeUnit(term, characters, low + (digit * size) / 16, size / 16));
    }
    const second = this.#digit(HEX, (digit) =>
      digit < 0xc ? null : this.#digits(term, characters, HEX, astral(low) + (digit - 0xc) * 0x100, 0x100),
    );
    return exactly(
      this.#transitions,
      '\\u',
      this.#digit(HEX, (digit) => (digit === 0xd ? second : null)),
    );
  }

  /** The remaining digits of one of `characters`, among the `size` code points that start at `low`. */
  #digits(term: Term, characters: CharSet, digits: Digits, low: number, size: number): State | null {
    const last = low + size - 1;
    if (rank(cutsOf(term), low) === rank(cutsOf(term), last) && rank(characters, low) === rank(characters, last)) {
      const next = derive(this.#terms, term, low);
      return holds(characters, low) && this.stateOf(next) ? this.#whicheverDigits(next, digits, size) : null;
    }
    if (!this.#reaches(term, characters, low, low + size)) return null;
    const step = size / digits.radix;
    return this.#digit(digits, (digit) => this.#digits(term, characters, digits, low + digit * step, step));
  }

  /** Where every character of a range leads to `next`, all such ranges share their states. */
  #whicheverDigits(next: Term, digits: Digits, size: number): State | null {
    if (size === 1) return this.stateOf(next);
    return memo(this.#anyDigits, `${next.id} ${digits.radix} ${size}`, () => {
      const rest = this.#whicheverDigits(next, digits, size / digits.radix);
      return this.#digit(digits, () => rest);
    });
  }

  #digit({ radix, read }: Digits, next: (digit: number) => State | null): State {
    return new State(this.#transitions, false, (byte) => {
      const digit = read(byte);
      return digit >= 0 && digit < radix ? next(digit) : null;
    });
  }

  /** Whether a word of the term starts with one of `characters` from `low` up to `high`. */
  #reaches(term: Term, characters: CharSet, low: number, high: number): boolean {
    const leadsOn = (point: number) =>
      point >= low &&
      point < high &&
      holds(characters, point) &&
      isInhabited(this.#terms, derive(this.#terms, term, point));
    return leadsOn(low) || cutsOf(term).some(leadsOn) || characters.some(leadsOn);
  }
}
