import { RAW, SHORT_ESCAPES, type Spelling } from '../automata/speller.ts';
import { memo } from '../memo.ts';
import { ANY_CHAR, type CharSet, holds, setOf, subtract, unite } from '../regular/char-set.ts';
import { branchesOf, isInhabited } from '../regular/derivatives.ts';
import type { Term, Terms } from '../regular/terms.ts';
import { classOf, either, literalOf, type Rules } from './syntax.ts';

const ESCAPED = unite([[0, 0x20], setOf('"\\')]);
const HEX = '[0-9a-fA-F]';
const BASIC_UNIT = `([0-9a-cA-CefEF] ${HEX} | [dD] [0-7]) ${HEX} ${HEX}`;
const SURROGATE_PAIR = String.raw`[dD] [89abAB] ${HEX} ${HEX} "\\u" [dD] [c-fC-F] ${HEX} ${HEX}`;
const ANY_JSON_CHARACTER = String.raw`${classOf(subtract(ANY_CHAR, ESCAPED))} | "\\" (["\\/bfnrt] | "u" (${BASIC_UNIT} | ${SURROGATE_PAIR}))`;

/** Whether GBNF has operators for a term. Any other is written as an automaton, with a rule for each state. */
const isDirect = ({ kind, first }: Term) =>
  !['and', 'not', 'custom'].includes(kind) && !(kind === 'repeat' && first.nullable);

/** Whether writing a term takes no more than `limit` states. */
export function isSmall(terms: Terms, term: Term, limit: number): boolean {
  const parts = new Set([term]);
  const states = new Set<Term>();
  for (const part of parts) {
    if (isDirect(part)) for (const item of part.items) parts.add(item);
    else states.add(part);
  }
  for (const state of states) {
    for (const [next] of branchesOf(terms, state)) states.add(next);
    if (states.size > limit) return false;
  }
  return true;
}

/** Writes regular languages as GBNF, in one spelling. */
export class TermWriter {
  readonly #terms: Terms;
  readonly #rules: Rules;
  readonly #spelling: Spelling;
  readonly #written = new Map<Term, string>();
  readonly #states = new Map<Term, string>();

  constructor(terms: Terms, rules: Rules, spelling: Spelling) {
    this.#terms = terms;
    this.#rules = rules;
    this.#spelling = spelling;
  }

  /** A whole terminal, with its closing quote if the spelling has one. */
  terminal(term: Term): string {
    if (this.#spelling === RAW) return this.#write(term);
    const free = !this.#spelling.canonical && term.isRun && term.first === this.#terms.anyChar;
    return `${free ? this.#rules.repeat(ANY_JSON_CHARACTER, term.min, term.max) : this.#write(term)} "\\""`;
  }

  #write(term: Term): string {
    return memo(this.#written, term, () =>
      this.#rules.shorten(isDirect(term) ? this.#direct(term) : this.#automaton(term)),
    );
  }

  #direct(term: Term): string {
    const terms = this.#terms;
    terms.budget.spend(1 + term.items.length);
    if (term.kind === 'chars') return this.#characters(term.set);
    if (term.kind === 'literal')
      return literalOf(this.#spelling === RAW ? term.text : JSON.stringify(term.text).slice(1, -1));
    const items = term.items.filter((item) => isInhabited(terms, item)).map((item) => this.#write(item));
    if (term.kind === 'repeat') return items[0] ? this.#rules.repeat(items[0], term.min, term.max) : '""';
    return term.kind === 'or' ? either(items) : items.join(' ');
  }

  #automaton(start: Term): string {
    const pending: Term[] = [];
    const nameOf = (term: Term) =>
      memo(this.#states, term, () => {
        pending.push(term);
        return this.#rules.reserve();
      });
    const name = nameOf(start);
    for (const term of pending) {
      const options = branchesOf(this.#terms, term).map(([next, set]) =>
        next === this.#terms.empty ? this.#characters(set) : `${this.#characters(set)} ${nameOf(next)}`,
      );
      this.#rules.define(nameOf(term), [...options, ...(term.nullable ? ['""'] : [])].join(' | '));
    }
    return name;
  }

  #characters(set: CharSet): string {
    if (this.#spelling === RAW) return this.#rules.shorten(classOf(set));
    const plain = subtract(set, ESCAPED);
    const options = plain.length > 0 ? [classOf(plain)] : [];
    const letters = [...SHORT_ESCAPES].flatMap(([letter, point]) => (holds(set, point) ? [letter] : []));
    if (letters.length > 0) options.push(`"\\\\" ${classOf(setOf(letters.join('')))}`);
    for (const high of [0, 1]) {
      const digits = [...'0123456789abcdef'].filter((_, low) => holds(set, high * 16 + low));
      if (digits.length > 0) options.push(`"\\\\u00${high}" ${classOf(setOf(digits.join('')))}`);
    }
    return options.length > 1 ? this.#rules.name(options.join(' | ')) : this.#rules.shorten(options.join(''));
  }
}
