import { Fault } from '../fault.ts';
import type { Token } from './lexer.ts';

/** How deep blocks and brackets may nest. */
export const MAX_NESTING = 100;

/** A parser's place among the tokens. */
export class TokenStream {
  readonly #tokens: Token[];
  #position = 0;
  #depth = 0;

  constructor(tokens: Token[]) {
    this.#tokens = tokens;
  }

  peek(ahead = 0): Token {
    return this.#tokens[Math.min(this.#position + ahead, this.#tokens.length - 1)] as Token;
  }

  next(): Token {
    const token = this.peek();
    this.#position++;
    return token;
  }

  /** Whether a keyword, an operator or a delimiter comes, and not a string that spells one. */
  sees(spelling: string, ahead = 0): boolean {
    const { kind, text } = this.peek(ahead);
    return text === spelling && kind !== 'string' && kind !== 'text';
  }

  /** Takes the next token if it is one of these. */
  take(...spellings: string[]): string | undefined {
    return spellings.some((spelling) => this.sees(spelling)) ? this.next().text : undefined;
  }

  expect(spelling: string): void {
    if (!this.take(spelling)) throw this.unexpected(`"${spelling}"`);
  }

  name(): string {
    if (this.peek().kind !== 'name') throw this.unexpected('a name');
    return this.next().text;
  }

  /** Items between commas, up to and with the closer. */
  listUntil<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.take(closer)) {
      items.push(item());
      if (!this.sees(closer)) this.expect(',');
    }
    return items;
  }

  nested<T>(parse: () => T): T {
    if (++this.#depth > MAX_NESTING) throw new Fault(`it nests deeper than ${MAX_NESTING} levels`, this.peek().line);
    const result = parse();
    this.#depth--;
    return result;
  }

  unexpected(wanted: string): Fault {
    const { kind, text, line } = this.peek();
    return new Fault(
      `expected ${wanted}, but found ${kind === 'end' ? text : JSON.stringify(text.slice(0, 40))}`,
      line,
    );
  }
}
