import type { AddedToken } from './tokenizer-json.ts';

interface Node {
  next: Map<number, Node>;
  token?: AddedToken;
}

/** What the text at some position begins. */
export interface Finding {
  start: number;
  /** The longest token that is there whole. */
  token: AddedToken | undefined;
  end: number;
  /** Where the text stops following any token. */
  reach: number;
}

/** Finds added tokens in text. Some vocabularies have thousands, so it walks a trie. */
export class TokenFinder {
  readonly #root: Node = { next: new Map() };
  readonly #firstCharacters: RegExp;

  constructor(tokens: readonly AddedToken[], spell = (token: AddedToken) => token.content) {
    for (const token of tokens) {
      const text = spell(token);
      let node = this.#root;
      for (let index = 0; index < text.length; index++) {
        const child = node.next.get(text.charCodeAt(index)) ?? { next: new Map() };
        node.next.set(text.charCodeAt(index), child);
        node = child;
      }
      node.token = token;
    }
    const escaped = [...this.#root.next.keys()].map((code) => `\\u${code.toString(16).padStart(4, '0')}`);
    this.#firstCharacters = new RegExp(`[${escaped.join('')}]`, 'g');
  }

  /** The next position, from `from` on, that holds the first character of a token. */
  find(text: string, from: number): Finding | undefined {
    this.#firstCharacters.lastIndex = from;
    if (!this.#firstCharacters.test(text)) return undefined;
    const start = this.#firstCharacters.lastIndex - 1;
    const finding: Finding = { start, token: undefined, end: start, reach: start };
    let node = this.#root.next.get(text.charCodeAt(start));
    for (; node; node = node.next.get(text.charCodeAt(finding.reach))) {
      finding.reach++;
      if (node.token) [finding.token, finding.end] = [node.token, finding.reach];
    }
    return finding;
  }
}
