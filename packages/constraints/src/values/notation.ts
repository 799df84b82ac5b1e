import type { ValueSyntax } from '@tenon/core';
import { QUOTED } from '../automata/speller.ts';
import { choice, EMPTY, type Node, sequence } from '../grammar/nodes.ts';
import { setOf } from '../regular/char-set.ts';
import { accepts, derive } from '../regular/derivatives.ts';
import type { Term } from '../regular/terms.ts';
import type { Workspace } from '../workspace.ts';

/** The spellings of `true`, `false` and `null`. */
export type Literals = NonNullable<ValueSyntax['literals']>;

/** The punctuation of an array or object. */
export interface Brackets {
  open: Node;
  /** What stands before the first item, and before each other one. */
  first: Node;
  separator: Node;
  close: Node;
}

const JSON_LITERALS: Literals = { true: ['true'], false: ['false'], null: ['null'] };
/** Text that has exactly one spelling between quotes. */
const SIMPLE = /^[ !#-[\]-~]*$/;
const LINE_BREAKS = String.raw`( ?(\r?\n){1,2})?`;
const BARE_KEY = String.raw`[^\s"':,{}[\]]([^"':,{}[\]]*[^\s"':,{}[\]])?`;
/** Up to here, the strings of an enum are terminals of their own, which costs less than an automaton. */
const MAX_LITERALS = 200;

export const escapePattern = (text: string): string => text.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&');

/** The terminals of one value syntax. */
export class Notation {
  readonly array: Brackets;
  readonly object: Brackets;
  readonly colon: Node;
  readonly literals: Literals;
  /** What every key starts with. */
  readonly keyLead: Node;
  readonly quote: Node;
  /** The strings that can be spelled. */
  readonly spellable: Term;
  readonly #workspace: Workspace;
  readonly #syntax: ValueSyntax;
  readonly #bare: Term;

  constructor(workspace: Workspace, syntax: ValueSyntax) {
    const { terms, terminals, patterns, budget } = workspace;
    const { whitespace = 'bounded', stringDelimiter, bareKeys, markers = [] } = syntax;
    this.#workspace = workspace;
    this.#syntax = syntax;
    // Only the layouts that people write: given any mix of blanks and line ends, a small model can loop in them.
    const blanks = terms.repeat(terms.chars(setOf(' \t')), 0, budget.limits.whitespace);
    const gap = whitespace === 'bounded' ? terms.concat(patterns.whole(LINE_BREAKS), blanks) : terms.empty;
    const padded = (sign: string, after: Term) =>
      gap === terms.empty
        ? terminals.literal(sign)
        : terminals.regular(terms.sequence(gap, terms.literal(sign), after));
    const between = (sign: string) => padded(whitespace === 'spaced' ? `${sign} ` : sign, gap);
    const brackets = (open: string, close: string) => ({
      open: terminals.literal(open),
      first: terminals.regular(gap),
      separator: between(','),
      close: padded(close, terms.empty),
    });
    this.array = brackets('[', ']');
    this.object = brackets('{', '}');
    this.colon = between(':');
    this.literals = syntax.literals ?? JSON_LITERALS;
    this.quote = this.fixed(stringDelimiter ?? '"');
    this.keyLead = bareKeys ? EMPTY : this.quote;
    this.spellable = stringDelimiter ? this.endedBy([stringDelimiter]) : terms.anything;
    const marked = terms.containing(terms.or([...markers, stringDelimiter ?? '"'].map((text) => terms.literal(text))));
    this.#bare = bareKeys ? terms.without(patterns.whole(BARE_KEY), marked) : terms.nothing;
  }

  /** Fixed text, in which the syntax's markers are their tokens. */
  fixed(text: string): Node {
    const { terminals } = this.#workspace;
    const { markers = [] } = this.#syntax;
    if (markers.length === 0) return terminals.literal(text);
    const pieces = text.split(new RegExp(`(${markers.map(escapePattern).join('|')})`));
    return sequence(...pieces.map((piece, index) => (index % 2 ? terminals.marker(piece) : terminals.literal(piece))));
  }

  /** The texts after which one of `enders` is the first to be found. */
  endedBy(enders: readonly string[]): Term {
    const { terms } = this.#workspace;
    const overlaps = enders.flatMap((ender) =>
      [...ender].flatMap((_, index, all) => {
        const start = all.slice(0, index).join('');
        return start !== '' && (start + ender).startsWith(ender) ? [terms.literal(start)] : [];
      }),
    );
    const inside = terms.containing(terms.or(enders.map((ender) => terms.literal(ender))));
    return terms.not(terms.or([inside, terms.concat(terms.anything, terms.or(overlaps))]));
  }

  string(term: Term): Node {
    const { terminals } = this.#workspace;
    const words = term.kind === 'or' ? term.items : [term];
    const fixed =
      words.length <= MAX_LITERALS && words.every(({ kind, text }) => kind === 'literal' && SIMPLE.test(text));
    if (!fixed || this.#syntax.stringDelimiter) return sequence(this.quote, this.#closed(term, 'value'));
    return sequence(this.quote, choice(words.map(({ text }) => terminals.literal(`${text}"`))));
  }

  /** One key, after {@link keyLead}. */
  key(key: string): Node {
    const { terminals, terms } = this.#workspace;
    if (this.#syntax.bareKeys && accepts(terms, this.#bare, key)) return terminals.literal(key);
    return this.#isQuoted && SIMPLE.test(key) ? terminals.literal(`${key}"`) : this.keys(terms.literal(key), []);
  }

  /** Any of `keys` but those that are `taken`, after {@link keyLead}. */
  keys(keys: Term, taken: readonly string[]): Node {
    const { terminals, terms, budget } = this.#workspace;
    budget.spend(taken.length);
    const [barred, excluded]: [string[], Term[]] = [[], []];
    for (const key of taken) {
      let rest = keys;
      for (const sign of keys === terms.anything ? '' : key) rest = derive(terms, rest, sign.codePointAt(0) ?? 0);
      // A key that can be lengthened into others need only be barred at its closing quote.
      if (this.#isQuoted && rest.longest > 3 && SIMPLE.test(key)) barred.push(`${key}"`);
      else if (rest.nullable) excluded.push(terms.literal(key));
    }
    const left = terms.without(keys, terms.or(excluded));
    if (!this.#syntax.bareKeys) return this.#closed(left, 'key', barred);
    const quoted = sequence(this.quote, this.#closed(terms.without(left, this.#bare), 'key'));
    return choice([terminals.regular(terms.and([left, this.#bare])), quoted]);
  }

  /** The key that {@link keys} matched. */
  readKey(text: string): string {
    const { bareKeys, stringDelimiter = '"' } = this.#syntax;
    if (bareKeys && !text.startsWith(stringDelimiter)) return text;
    return String(this.read(bareKeys ? text : stringDelimiter + text));
  }

  /** The value that a text of this syntax spells. */
  read(text: string): unknown {
    const { stringDelimiter } = this.#syntax;
    if (this.#isQuoted && this.literals === JSON_LITERALS) return JSON.parse(text);
    const quote = escapePattern(stringDelimiter ?? '');
    const string = stringDelimiter ? `${quote}([^]*?)${quote}` : String.raw`"(?:[^"\\]|\\.)*"()`;
    const words = new RegExp(String.raw`${string}|([^\s:,{}[\]](?:[^:,{}[\]]*[^\s:,{}[\]])?)(\s*:)?`, 'g');
    const json = text.replace(words, (whole, content: string, word: string | undefined, colon: string | undefined) => {
      if (word === undefined) return stringDelimiter ? JSON.stringify(content) : whole;
      if (colon) return `${JSON.stringify(word)}:`;
      return Object.entries(this.literals).find(([, spellings]) => spellings.includes(word))?.[0] ?? word;
    });
    return JSON.parse(json);
  }

  get #isQuoted(): boolean {
    return !this.#syntax.stringDelimiter && !this.#syntax.bareKeys;
  }

  /** The inside of a string, and its closing quote. */
  #closed(term: Term, place: 'key' | 'value', barred: readonly string[] = []): Node {
    const { terminals } = this.#workspace;
    const { stringDelimiter, escapes = 'json' } = this.#syntax;
    return stringDelimiter
      ? sequence(terminals.regular(term), this.quote)
      : terminals.regular(term, QUOTED[escapes][place], barred);
  }
}
