import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { messageOf } from '@tenon/core';
import { memo } from '../memo.ts';
import { ANY_CHAR, type CharSet, subtract } from './char-set.ts';
import { cutsOf, derive } from './derivatives.ts';
import { scanProperty, setOfNode, WORD } from './pattern-sets.ts';
import type { Term, Terms } from './terms.ts';

/** A regular expression that is malformed, or that uses something no automaton here can follow. */
export class PatternError extends Error {
  readonly malformed: boolean;

  constructor(message: string, malformed = false) {
    super(message);
    this.malformed = malformed;
  }
}

/** The rest of the text from some place, by what came before it: all that `^` and `\b` need to know. */
type Rest = readonly [atStart: Term, afterWord: Term, afterOther: Term];
type Node = AST.Element | AST.Pattern;

const MAX_UNROLLED = 256;
const PROPERTY_STEPS = 100_000;

/** Turns JavaScript regular expressions into terms. */
export class Patterns {
  readonly #terms: Terms;
  readonly #parser = new RegExpParser({ ecmaVersion: 2024 });
  readonly #known = new Map<string, Term>();
  readonly #properties = new Map<string, CharSet>();

  constructor(terms: Terms) {
    this.#terms = terms;
  }

  /** The texts that the pattern matches from end to end. */
  whole(pattern: string, limit: 'patternLength' | 'size' = 'patternLength'): Term {
    this.#terms.budget.check(limit, pattern.length, 'A regular expression');
    return memo(this.#known, `w${pattern}`, () => this.#translate(pattern, false, this.#terms.empty)[0]);
  }

  /** The texts in which the pattern finds a match, as JSON Schema's `pattern` means it. */
  search(pattern: string, ignoreCase = false): Term {
    this.#terms.budget.check('patternLength', pattern.length, 'A regular expression');
    return memo(this.#known, `${ignoreCase ? 'i' : 's'}${pattern}`, () => {
      const { anything } = this.#terms;
      return precede(this.#terms, anything, this.#translate(pattern, ignoreCase, anything))[0];
    });
  }

  #translate(pattern: string, ignoreCase: boolean, tail: Term): Rest {
    const { budget } = this.#terms;
    budget.spend(pattern.length);
    const property = (name: string) =>
      memo(this.#properties, name, () => {
        budget.spend(PROPERTY_STEPS);
        return scanProperty(name);
      });
    const translator = new Translator(this.#terms, (node) => setOfNode(node, ignoreCase, property));
    return translator.before(this.#parse(pattern), [tail, tail, tail]);
  }

  #parse(pattern: string): AST.Pattern {
    try {
      return this.#parser.parsePattern(pattern, 0, pattern.length, { unicode: true });
    } catch {
      // Real schemas often escape characters, such as `\_`, that only the older syntax lets one escape.
    }
    try {
      return this.#parser.parsePattern(pattern, 0, pattern.length, { unicode: false });
    } catch (error) {
      if (error instanceof RangeError) throw error;
      throw new PatternError(messageOf(error).split(': ').at(-1)?.toLowerCase() ?? 'malformed', true);
    }
  }
}

/** Works from right to left, so that an assertion can intersect with all that follows it. */
class Translator {
  readonly #terms: Terms;
  readonly #setOf: (node: AST.Character | AST.CharacterSet | AST.CharacterClass) => CharSet;
  readonly #plain = new Map<Node, Term | null>();

  constructor(terms: Terms, setOf: (node: AST.Character | AST.CharacterSet | AST.CharacterClass) => CharSet) {
    this.#terms = terms;
    this.#setOf = setOf;
  }

  before(node: Node, rest: Rest): Rest {
    const terms = this.#terms;
    terms.budget.spend(1);
    const plain = this.#termOf(node, 0);
    if (plain) return precede(terms, plain, rest);
    if (node.type === 'Quantifier') return this.#repeated(node, rest);
    if (node.type === 'Assertion') return this.#asserted(node, rest);
    return 'alternatives' in node ? this.#either(node.alternatives, rest) : rest;
  }

  #either(alternatives: readonly AST.Alternative[], rest: Rest): Rest {
    const options = alternatives.map(({ elements }) =>
      elements.reduceRight((tail, node) => this.before(node, tail), rest),
    );
    return each((place) => this.#terms.or(options.map((option) => option[place])));
  }

  /** The node as a term of its own, or null if it holds an assertion. */
  #termOf(node: Node, depth: number): Term | null {
    const terms = this.#terms;
    return memo(this.#plain, node, () => {
      switch (node.type) {
        case 'Assertion':
          return null;
        case 'Backreference':
        case 'ExpressionCharacterClass':
          throw new PatternError('a backreference cannot be followed by an automaton');
        case 'Quantifier': {
          const item = this.#termOf(node.element, depth);
          return item && terms.repeat(item, node.min, node.max);
        }
        case 'Pattern':
        case 'Group':
        case 'CapturingGroup': {
          terms.budget.check('depth', depth, 'A regular expression');
          const options = node.alternatives.map(({ elements }) =>
            elements.map((item) => this.#termOf(item, depth + 1)),
          );
          if (options.some((items) => items.includes(null))) return null;
          return terms.or(options.map((items) => terms.sequence(...items.filter((item) => item !== null))));
        }
        default:
          return terms.chars(this.#setOf(node));
      }
    });
  }

  #asserted(node: AST.Assertion, rest: Rest): Rest {
    const terms = this.#terms;
    const { anything, nothing } = terms;
    const require = (place: 0 | 1 | 2, term: Term, negate: boolean) =>
      terms.and([rest[place], negate ? terms.not(term) : term]);
    switch (node.kind) {
      case 'start':
        return [rest[0], nothing, nothing];
      case 'end':
        return each((place) => require(place, terms.empty, false));
      case 'word': {
        const wordFollows = terms.concat(terms.chars(WORD), anything);
        return each((place) => require(place, wordFollows, (place === 1) !== node.negate));
      }
      case 'lookahead': {
        const ahead = this.#either(node.alternatives, [anything, anything, anything]);
        return each((place) => require(place, ahead[place], node.negate));
      }
      case 'lookbehind':
        throw new PatternError('lookbehind is not supported');
    }
  }

  #repeated({ element, min, max }: AST.Quantifier, rest: Rest): Rest {
    if ((max === Infinity ? min : max) > MAX_UNROLLED) {
      throw new PatternError(`an assertion may be repeated at most ${MAX_UNROLLED} times`);
    }
    let tail = max === Infinity ? this.#looped(element, rest) : rest;
    for (let count = max === Infinity ? min : max; count > 0; count--) {
      const once = this.before(element, tail);
      tail = count > min ? each((place) => this.#terms.or([once[place], rest[place]])) : once;
    }
    return tail;
  }

  /** Any number of rounds, as terms that refer to themselves. A round that reads nothing adds nothing. */
  #looped(element: AST.Element, rest: Rest): Rest {
    const terms = this.#terms;
    let unfolded = rest;
    const loop = each((place) =>
      terms.custom(rest[place].nullable, {
        cuts: () => cutsOf(unfolded[place]),
        derive: (point) => derive(terms, unfolded[place], point),
      }),
    );
    if (canBeEmpty(element)) throw new PatternError('a repeated group with an assertion must read a character');
    const round = this.before(element, loop);
    unfolded = each((place) => terms.or([rest[place], round[place]]));
    return loop;
  }
}

const each = (make: (place: 0 | 1 | 2) => Term): Rest => [make(0), make(1), make(2)];

function canBeEmpty(node: AST.Element): boolean {
  if (node.type === 'Assertion') return true;
  if (node.type === 'Quantifier') return node.min === 0 || canBeEmpty(node.element);
  return 'alternatives' in node && node.alternatives.some(({ elements }) => elements.every(canBeEmpty));
}

function precede(terms: Terms, head: Term, rest: Rest): Rest {
  const [atStart, afterWord, afterOther] = rest;
  if (afterWord === afterOther && (atStart === afterWord || !head.nullable)) {
    const joined = terms.concat(head, afterWord);
    return [joined, joined, joined];
  }
  const endingIn = (set: CharSet) =>
    terms.and([
      head,
      set === ANY_CHAR ? terms.repeat(terms.anyChar, 1) : terms.concat(terms.anything, terms.chars(set)),
    ]);
  const read =
    afterWord === afterOther
      ? terms.concat(endingIn(ANY_CHAR), afterWord)
      : terms.or([
          terms.concat(endingIn(WORD), afterWord),
          terms.concat(endingIn(subtract(ANY_CHAR, WORD)), afterOther),
        ]);
  return each((place) => (head.nullable ? terms.or([read, rest[place]]) : read));
}
