import { memo } from '../memo.ts';
import { accepts } from '../regular/derivatives.ts';
import type { Patterns } from '../regular/patterns.ts';
import type { Term, Terms } from '../regular/terms.ts';
import {
  type Decimal,
  decimalOf,
  FRACTION_DIGITS,
  magnitudesAbove,
  multiplesOf,
  nextUp,
  positional,
  scaled,
  WHOLE_DIGITS,
} from './decimals.ts';
import { type Atom, type Formula, type Formulas, NUMBER, STRING } from './formulas.ts';

const MAX_LISTED = 10_000;
const WHOLE = String.raw`(0|[1-9]\d{0,${WHOLE_DIGITS - 1}})`;
const FRACTION = String.raw`(\.\d{1,${FRACTION_DIGITS}})?`;
const SCIENTIFIC = String.raw`[1-9]${FRACTION}[eE][+-]?([0-2]?\d?\d|30[0-7])`;
const ANY_NUMBER = String.raw`-?(${WHOLE}${FRACTION}([eE][+-]?\d\d?)?|${SCIENTIFIC})`;
const INTEGER = String.raw`0|-?[1-9]\d{0,${WHOLE_DIGITS - 1}}`;
const NEGATIVE_ZERO = '-[0.]*';
/** Beyond 15 digits, a double may round a numeral to or from a whole number or a multiple. */
const EXACT = String.raw`-?(\d{1,15}|(?=.*\.)[\d.]{1,16})`;

/** Turns what a formula says of strings, or of numbers, into a regular language. */
export class Scalars {
  readonly #terms: Terms;
  readonly #patterns: Patterns;
  readonly #formulas: Formulas;
  readonly #folded = new Map<Formula, Term>();
  readonly #bounds = new Map<string, Term>();

  constructor(terms: Terms, patterns: Patterns, formulas: Formulas) {
    this.#terms = terms;
    this.#patterns = patterns;
    this.#formulas = formulas;
  }

  /** The strings that fit, as their content. */
  strings(formula: Formula): Term {
    return this.#fold(this.#formulas.project(formula, STRING));
  }

  /** The numerals that fit, both as written and after rounding to a double. */
  numbers(formula: Formula): Term {
    const facts = this.#formulas.project(formula, NUMBER);
    if (facts === this.#formulas.never) return this.#terms.nothing;
    if (facts === this.#formulas.always) return this.#patterns.whole(ANY_NUMBER);
    const comparable = this.#patterns.whole(`-?(${WHOLE}${FRACTION}|${SCIENTIFIC})`);
    if (!facts.conjuncts.some(({ atom, negated }) => atom?.kind === 'integer' && !negated)) {
      return this.#terms.and([comparable, this.#terms.not(this.#patterns.whole(NEGATIVE_ZERO)), this.#fold(facts)]);
    }
    const { always } = this.#formulas;
    const isImplied = (atom: Atom) =>
      atom.kind === 'integer' || (atom.kind === 'multiple' && scaled(atom.value).modulus === 1);
    const rest = this.#formulas.substitute(facts, (atom) => (isImplied(atom) ? always : undefined));
    return this.#listedMultiples(rest) ?? this.#terms.and([this.#patterns.whole(INTEGER), this.#fold(rest)]);
  }

  /** Between two bounds, the integers that a large number divides are fewer than the states that would find them. */
  #listedMultiples(facts: Formula): Term | undefined {
    const terms = this.#terms;
    let [low, high, step] = [-Infinity, Infinity, 0];
    for (const { atom, negated } of facts.conjuncts) {
      if (atom?.kind === 'multiple' && !negated && Number.isInteger(atom.value)) step = atom.value;
      if (atom?.kind !== 'minimum' && atom?.kind !== 'maximum') continue;
      if ((atom.kind === 'minimum') !== negated) low = Math.max(low, atom.value);
      else high = Math.min(high, atom.value);
    }
    const [first, last] = [Math.ceil(low / step), Math.floor(high / step)];
    if (step < 100 || !(last - first <= MAX_LISTED) || !Number.isSafeInteger(Math.ceil(Math.max(-low, high))))
      return undefined;
    const numerals = Array.from({ length: Math.max(0, last - first + 1) }, (_, index) =>
      String((first + index) * step),
    );
    const others = this.#fold(
      this.#formulas.and(
        facts.conjuncts.filter(({ atom, negated }) => negated || atom?.kind !== 'multiple' || atom.value !== step),
      ),
    );
    return terms.or(
      numerals.filter((numeral) => accepts(terms, others, numeral)).map((numeral) => terms.literal(numeral)),
    );
  }

  #fold(formula: Formula): Term {
    return memo(this.#folded, formula, () => {
      if (formula.atom) return formula.negated ? this.#breaking(formula.atom) : this.#keeping(formula.atom);
      const items = formula.items.map((item) => this.#fold(item));
      if (formula.kind === 'or') return this.#terms.or(items);
      // One complement of many words costs less to follow than many complements.
      const excluded = items.filter((item) => item.kind === 'not' && item.first.longest < Infinity);
      const others = items.filter((item) => item.kind !== 'not' || item.first.longest === Infinity);
      return this.#terms.without(this.#terms.and(others), this.#terms.or(excluded.map((item) => item.first)));
    });
  }

  #keeping(atom: Atom): Term {
    const terms = this.#terms;
    switch (atom.kind) {
      case 'string':
        return atom.surely;
      case 'minimum':
        return this.#beyond(atom.value, 1);
      case 'maximum':
        return this.#beyond(-atom.value, -1);
      case 'integer':
        return this.#patterns.whole(INTEGER);
      case 'multiple':
        return terms.and([multiplesOf(terms, atom.value), this.#patterns.whole(EXACT)]);
      case 'equals': {
        const [whole, fraction] = positional(decimalOf(atom.value));
        const written = `${atom.value < 0 ? '-' : ''}${whole}.${fraction || '0'}`;
        const padded = atom.value.toExponential().replace(/e([+-])(\d)$/, 'e$10$2');
        const tiny = atom.value !== 0 && Math.abs(atom.value) < 1e-4;
        return terms.or([String(atom.value), written, ...(tiny ? [padded] : [])].map((text) => terms.literal(text)));
      }
      default:
        return terms.nothing;
    }
  }

  /** What surely does not fit the atom, which may be less than all that {@link #keeping} leaves out. */
  #breaking(atom: Atom): Term {
    const terms = this.#terms;
    const below = (value: number) => this.#beyond(nextUp(-value), -1);
    const above = (value: number) => this.#beyond(nextUp(value), 1);
    switch (atom.kind) {
      case 'string':
        return terms.not(atom.maybe);
      case 'minimum':
        return below(atom.value);
      case 'maximum':
        return above(atom.value);
      case 'equals':
        return terms.or([below(atom.value), above(atom.value)]);
      case 'integer':
      case 'multiple':
        return terms.without(this.#patterns.whole(EXACT), multiplesOf(terms, atom.kind === 'integer' ? 1 : atom.value));
      default:
        return terms.nothing;
    }
  }

  /** The numerals `x` for which `direction * x >= bound`. */
  #beyond(bound: number, direction: 1 | -1): Term {
    return memo(this.#bounds, `${bound} ${direction}`, () => {
      const terms = this.#terms;
      if (!Number.isFinite(bound)) return bound < 0 ? terms.anything : terms.nothing;
      const unsigned = terms.concat(terms.range('0', '9'), terms.anything);
      const signed = (sign: number, magnitudes: Term) =>
        sign < 0 ? terms.concat(terms.literal('-'), magnitudes) : terms.and([unsigned, magnitudes]);
      if (bound > 0) return signed(direction, magnitudesAbove(terms, decimalOf(bound), false));
      // A maximum of 2^63 - 1 has been rounded up by the time it is read, so a huge one is taken as exclusive.
      const rounded = -bound > Number.MAX_SAFE_INTEGER && -bound < 1e21;
      const outside = magnitudesAbove(
        terms,
        rounded ? leastReading(-bound) : decimalOf(bound),
        !rounded || direction > 0,
      );
      return terms.or([signed(direction, terms.anything), signed(-direction, terms.not(outside))]);
    });
  }
}

/** The lesser of a huge double's exact value and its shortest spelling. */
function leastReading(value: number): Decimal {
  const exact = BigInt(value);
  if (BigInt(String(value)) < exact) return decimalOf(value);
  return { digits: String(exact).replace(/0+$/, ''), exponent: String(exact).length - 1 };
}
