import type { Tokenizer } from '@tenon/core';

const ROWS_IN_A_RESULT = 12;

/** Seeded tools, histories and replies. No two histories share a turn, so one agent's work spares no other's. */
export class Workload {
  readonly #tokenizer: Tokenizer;
  /** The vocabulary's whole words, commonest first, each with its leading space. */
  readonly #words: string[] = [];
  #state = 1;
  #tokensInAStep: number | undefined;

  constructor(tokenizer: Tokenizer) {
    this.#tokenizer = tokenizer;
    for (let id = 0; id < tokenizer.vocabulary.size; id++) {
      const word = Buffer.from(tokenizer.vocabulary.bytes(id)).toString();
      if (/^ [a-z]+$/.test(word)) this.#words.push(word);
    }
  }

  tools(count: number): object[] {
    return Array.from({ length: count }, (_, index) => {
      const properties = {
        query: { type: 'string', description: this.#prose(8) },
        limit: { type: 'integer', minimum: 1, maximum: 100 + index, description: this.#prose(6) },
        order: { enum: ['newest', 'oldest', 'best'] },
        labels: { type: 'array', items: { type: 'string' } },
      };
      const parameters = { type: 'object', properties, required: ['query'] };
      return { type: 'function', function: { name: `search_${index}`, description: this.#prose(20), parameters } };
    });
  }

  /** A task, then calls and their results, of a little over so many tokens. */
  history(tokens: number): object[] {
    this.#tokensInAStep ??= this.#tokenizer.encode(
      this.#step(0)
        .map(({ content }) => content)
        .join(),
    ).length;
    const steps = Array.from({ length: Math.ceil(tokens / this.#tokensInAStep) }, (_, index) => this.#step(index));
    return [{ role: 'user', content: this.#prose(40) }, ...steps.flat()];
  }

  /** So many words and then a call, as a hermes model writes them. */
  reply(words: number): { prose: string; raw: string } {
    const prose = this.#prose(words);
    const call = `{"name": "search_0", "arguments": {"query": "${this.#prose(4)}", "limit": 5}}`;
    return { prose, raw: `${prose}\n<tool_call>\n${call}\n</tool_call>` };
  }

  #step(index: number) {
    const id = `call_${index}`;
    const call = { name: 'search_0', arguments: JSON.stringify({ query: this.#prose(4) }) };
    const rows = Array.from({ length: ROWS_IN_A_RESULT }, () => ({
      id: Math.floor(this.#random() * 2 ** 32).toString(16),
      summary: this.#prose(30),
    }));
    return [
      { role: 'assistant', content: this.#prose(30), tool_calls: [{ id, type: 'function', function: call }] },
      { role: 'tool', tool_call_id: id, content: JSON.stringify(rows) },
    ];
  }

  /** Words are drawn by Zipf's law, so that a tokenizer's cache of words is as much help as on real text. */
  #prose(words: number): string {
    const word = () => this.#words[Math.floor(this.#words.length ** this.#random()) - 1];
    return Array.from({ length: words }, word).join('').trim();
  }

  #random(): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state / 2_147_483_647;
  }
}
