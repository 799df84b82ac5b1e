import { type Grammar, TenonError } from '@tenon/core';
import type { Budget } from '../limits.ts';
import { pointOf } from '../regular/char-set.ts';
import { invalid } from './invalid.ts';

const SPACE = /(?:\s|#[^\r\n]*)*/y;
const NAME = /[\w-]+/y;
const DEFINITION = /[\w-]+\s*::=/y;
const BOUNDS = /\{\s*(\d*)\s*(?:(,)\s*(\d*)\s*)?\}/y;
const CHARACTER = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^\w\s]|[abfnrtv0])|[^\\]/uy;
const ESCAPES = new Map(Object.entries({ a: 7, b: 8, f: 12, n: 10, r: 13, t: 9, v: 11, 0: 0 }));
const SUFFIXES = new Map([
  ['*', [0, Infinity]],
  ['+', [1, Infinity]],
  ['?', [0, 1]],
]);

/** Reads GBNF as llama.cpp and xgrammar write it. A rule runs on to the next definition, over any number of lines. */
export function parseGbnf(source: string, budget: Budget): Grammar {
  budget.check('size', source.length, 'A GBNF grammar');
  return new GbnfParser(source, budget).parse();
}

class GbnfParser {
  readonly #source: string;
  readonly #budget: Budget;
  /** Where each rule is first used. */
  readonly #uses = new Map<string, number>();
  #at = 0;

  constructor(source: string, budget: Budget) {
    this.#source = source;
    this.#budget = budget;
  }

  parse(): Grammar {
    const rules = new Map<string, Grammar>();
    while (this.#peek() !== '') {
      const name = this.#sees(DEFINITION) ? this.#take(NAME)?.[0] : undefined;
      if (name === undefined) throw this.#fault('expected a rule, such as root ::= "yes" | "no"');
      if (rules.has(name)) throw this.#fault(`the rule "${name}" is defined twice`);
      this.#take(/\s*::=/y);
      rules.set(name, this.#alternatives(0));
    }
    for (const [name, at] of this.#uses) if (!rules.has(name)) throw this.#fault(`there is no rule "${name}"`, at);
    if (!rules.has('root'))
      throw invalid('The GBNF grammar has no rule "root".', 'Name the rule to start from "root".');
    return { type: 'rules', rules: Object.fromEntries(rules), root: { type: 'ref', name: 'root' } };
  }

  #alternatives(depth: number): Grammar {
    this.#budget.check('depth', depth, 'A GBNF grammar');
    const options = [this.#sequence(depth)];
    while (this.#skip('|')) options.push(this.#sequence(depth));
    return options.length === 1 && options[0] ? options[0] : { type: 'choice', options };
  }

  #sequence(depth: number): Grammar {
    const items: Grammar[] = [];
    while (!['', '|', ')'].includes(this.#peek()) && !this.#sees(DEFINITION))
      items.push(this.#repeated(this.#element(depth)));
    return items.length === 1 && items[0] ? items[0] : { type: 'sequence', items };
  }

  #repeated(element: Grammar): Grammar {
    let item = element;
    for (let bounds = this.#bounds(); bounds; bounds = this.#bounds()) {
      item = { type: 'repeat', item, min: bounds[0] ?? 0, max: bounds[1] };
    }
    return item;
  }

  #bounds(): number[] | undefined {
    const sign = this.#peek();
    if (sign !== '{') return SUFFIXES.has(sign) && this.#skip(sign) ? SUFFIXES.get(sign) : undefined;
    const [, min = '', comma, max = ''] = this.#take(BOUNDS) ?? [];
    if (min === '' && !comma) throw this.#fault('expected a count, such as {2}, {2,} or {2,5}');
    return [Number(min), comma ? Number(max || Infinity) : Number(min)];
  }

  #element(depth: number): Grammar {
    this.#budget.spend(1);
    const start = this.#at;
    if (this.#skip('"')) return this.#literal(start);
    if (this.#skip('[')) return this.#characterClass(start);
    if (this.#skip('.')) return { type: 'regex', pattern: '[^]' };
    if (this.#skip('(')) {
      const inner = this.#alternatives(depth + 1);
      if (!this.#skip(')')) throw this.#fault('this parenthesis is never closed', start);
      return inner;
    }
    if (this.#sees(/!?</y)) {
      throw new TenonError('unenforceable', `${this.#place(start)}: token terminals are not supported.`, {
        remedy: "Write the token's text as a string.",
      });
    }
    const name = this.#take(NAME)?.[0];
    if (name === undefined) throw this.#fault(`${JSON.stringify(this.#peek())} cannot stand here`);
    if (!this.#uses.has(name)) this.#uses.set(name, start);
    return { type: 'ref', name };
  }

  #literal(start: number): Grammar {
    let text = '';
    while (!this.#take(/"/y)) text += String.fromCodePoint(this.#character(start));
    return { type: 'literal', text };
  }

  #characterClass(start: number): Grammar {
    const escaped = (point: number) => `\\u{${point.toString(16)}}`;
    let pattern = this.#take(/\^/y) ? '[^' : '[';
    while (!this.#take(/]/y)) {
      const first = this.#character(start);
      const last = this.#take(/-(?!])/y) ? this.#character(start) : first;
      if (last < first) throw this.#fault('a range runs backwards', start);
      pattern += first === last ? escaped(first) : `${escaped(first)}-${escaped(last)}`;
    }
    return { type: 'regex', pattern: `${pattern}]` };
  }

  #character(start: number): number {
    if (this.#at === this.#source.length) throw this.#fault('this string or class is never closed', start);
    const written = this.#take(CHARACTER)?.[0];
    if (written === undefined) throw this.#fault('this escape is not known');
    if (!written.startsWith('\\')) return pointOf(written);
    if (!/^.[xuU]/.test(written)) return ESCAPES.get(written.slice(1)) ?? pointOf(written.slice(1));
    const point = Number.parseInt(written.slice(2), 16);
    if (point > 0x10ffff) throw this.#fault(`${written} is not a character`);
    return point;
  }

  /** The next character that is not space or a comment. */
  #peek(): string {
    this.#take(SPACE);
    return this.#source.charAt(this.#at);
  }

  #skip(sign: string): boolean {
    const found = this.#peek() === sign;
    if (found) this.#at++;
    return found;
  }

  #sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#source);
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#source);
    if (match) this.#at = pattern.lastIndex;
    return match;
  }

  #place(at: number): string {
    const lines = this.#source.slice(0, at).split('\n');
    return `Line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1} of the GBNF grammar`;
  }

  #fault(problem: string, at = this.#at): TenonError {
    return invalid(`${this.#place(at)}: ${problem}.`);
  }
}
