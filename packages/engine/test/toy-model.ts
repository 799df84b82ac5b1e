import { setImmediate as turn } from 'node:timers/promises';
import { TenonError } from '@tenon/core';
import { engineReply } from '@tenon/testing';
import { onTestFinished } from 'vitest';
import { EmbeddedEngine } from '../src/embedded-engine.ts';

export const STOP = 256;
const WORDS = ['<end>', '<call>', 'the', ' the', 'cat', '": "', '", "', 'ab'];
const spellings = [
  ...Array.from({ length: 256 }, (_, byte) => Buffer.of(byte)),
  ...WORDS.map((word) => Buffer.from(word)),
];
/** Wider than the vocabulary, as a real model's logits often are. */
const WIDTH = spellings.length + 3;

/** A token for each byte, and for a few words. */
export const tokenizer = {
  vocabulary: {
    size: spellings.length,
    bytes: (id) => spellings[id] ?? Buffer.of(),
    markers: new Map([
      ['<end>', { id: STOP, special: true }],
      ['<call>', { id: STOP + 1, special: false }],
    ]),
  },
  encode: (text) =>
    [...text.matchAll(new RegExp(`${WORDS.join('|')}|[^]`, 'gu'))].flatMap(([piece]) =>
      WORDS.includes(piece) ? [256 + WORDS.indexOf(piece)] : [...Buffer.from(piece)],
    ),
  createDecoder() {
    const decoder = new TextDecoder();
    return { push: (id) => decoder.decode(spellings[id], { stream: true }), end: () => decoder.decode() };
  },
};

/** Logits that are -Infinity but for the given texts' tokens. */
export function logitsOf(entries) {
  const logits = new Float32Array(WIDTH).fill(-Infinity);
  for (const [text, logit] of Object.entries(entries)) logits[tokenizer.encode(text)[0]] = logit;
  return logits;
}

/** A model that tends to repeat itself, and whose logits depend on every token before, so a stale cache shows. */
export function babbler(context) {
  const hash = context.reduce((sum, id) => Math.imul(sum ^ id, 0x9e3779b1) >>> 1, 7);
  const logits = logitsOf(
    Object.fromEntries([...'abcd ', 'the', 'cat'].map((text, n) => [text, ((hash >> (n * 4)) & 15) / 5])),
  );
  const echo = context[context.lastIndexOf(context.at(-1), -2) + 1];
  if (echo !== undefined) logits[echo] += 2;
  return logits;
}

/** A model that writes one reply after a prompt that ends in `>`, and then stops. */
export function reciter(reply) {
  const ids = [...tokenizer.encode(reply), STOP];
  return (context) => {
    const logits = new Float32Array(WIDTH);
    logits[ids[context.length - 1 - context.indexOf(0x3e)] ?? STOP] = 50;
    return logits;
  };
}

/** A `Forward` over a function from a context to logits. It records its passes, and checks how it is used. */
export class ToyForward {
  vocabularySize = WIDTH;
  contextLength = 4096;
  sequences = new Map();
  passes = [];
  peakBytes = 0;
  dead = false;
  closed = false;

  snapshots = new Map();
  identity = 'toy';

  /** `reach` is how many tokens a sequence can go back: 0 for recurrent state, a few for a window. */
  constructor(model, reach = Infinity) {
    this.model = model;
    this.reach = reach;
  }

  earliest(length) {
    return Math.max(0, length - this.reach);
  }

  snapshotBytes() {
    return this.reach < Infinity ? 8 : 0;
  }

  cacheBytes(length) {
    return Math.ceil(length / 16) * 16;
  }

  async pass(entries) {
    this.passes.push(entries);
    const logits = entries.map(({ sequence, position, tokens, rows }) => {
      const held = this.sequences.get(sequence)?.tokens ?? [];
      if (position > held.length || rows > tokens.length || tokens.length === 0) throw new Error('A malformed entry.');
      const earliest = position && this.sequences.get(sequence).earliest;
      if (position < earliest) throw new Error('The state cannot go back that far.');
      const all = [...held.slice(0, position), ...tokens];
      this.#hold(sequence, all, Math.max(earliest, this.earliest(all.length)));
      const result = new Float32Array(rows * WIDTH);
      for (let row = 0; row < rows; row++)
        result.set(this.model(all.slice(0, all.length - rows + row + 1)), row * WIDTH);
      return result;
    });
    await turn();
    if (this.dead) throw new TenonError('engine_failed', 'The worker died.');
    return logits;
  }

  fork(from, to, length, snapshot) {
    const { tokens, earliest } = snapshot === undefined ? this.sequences.get(from) : this.snapshots.get(snapshot);
    if (length < earliest || length > tokens.length) throw new Error('The state cannot go back there.');
    this.#hold(to, tokens.slice(0, length), earliest);
  }

  snapshot(sequence, snapshot) {
    this.snapshots.set(snapshot, this.sequences.get(sequence));
    this.#weigh();
  }

  async save(sequence) {
    return [Buffer.from(JSON.stringify(this.sequences.get(sequence).tokens))];
  }

  async restore(sequence, length, [part]) {
    this.#hold(sequence, JSON.parse(Buffer.from(part).toString()), this.earliest(length));
  }

  release(id) {
    this.sequences.delete(id);
    this.snapshots.delete(id);
  }

  async close() {
    this.closed = true;
  }

  /** How many tokens have gone through the model. */
  get tokensRun() {
    return this.passes.flat().reduce((sum, entry) => sum + entry.tokens.length, 0);
  }

  #hold(sequence, tokens, earliest) {
    const bytes = Math.max(this.cacheBytes(tokens.length), this.sequences.get(sequence)?.bytes ?? 0);
    this.sequences.set(sequence, { tokens, bytes, earliest });
    this.#weigh();
  }

  #weigh() {
    const held = [...this.sequences.values()].reduce((sum, other) => sum + other.bytes, 0);
    this.peakBytes = Math.max(this.peakBytes, held + this.snapshots.size * this.snapshotBytes());
  }
}

/** A request that is greedy and short, unless the overrides say otherwise. */
export function request(prompt, overrides = {}) {
  const base = { sampling: { temperature: 0 }, maxTokens: 20, stopIds: [STOP] };
  return { promptIds: tokenizer.encode(prompt), ...base, ...overrides };
}

/** An engine over a toy model, closed when the test ends. */
export async function toyEngine({ model = babbler, compiler, reach, store, ...options } = {}) {
  const forwards = [];
  const open = async () => {
    forwards.push(new ToyForward(model, reach));
    return forwards.at(-1);
  };
  const engine = await EmbeddedEngine.start({ open, tokenizer, compiler, store }, options);
  onTestFinished(() => engine.close());
  const [forward] = forwards;
  forward.passes.length = 0;
  const reply = (prompt, overrides, signal) => engineReply(engine, request(prompt, overrides), signal);
  return { engine, forward, forwards, reply };
}
