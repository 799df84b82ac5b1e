import { type Memory, type State, type StateKind, type TokenShape, type TokenStore, tokenBytes } from './state.ts';

/** Which tokens a cache keeps. */
interface Retention {
  /** How many tokens a token sees, itself included. */
  sight: number;
  /** The position of the oldest token that is kept at this length. */
  firstKept(length: number): number;
  /** The room for them. */
  capacity(length: number): number;
}

/** A kind of state that holds something for each of the latest tokens. */
export function tokenKind<Spec extends TokenShape>(retentionOf: (spec: Spec) => Retention): StateKind<Spec> {
  return {
    bytes: (spec, length) => retentionOf(spec).capacity(length) * tokenBytes(spec),
    earliest(spec, length) {
      const { firstKept, sight } = retentionOf(spec);
      return earliestAfter(firstKept(length), sight);
    },
    create: (spec, memory) => new TokenState(spec, retentionOf(spec), memory),
  };
}

/** The earliest token that sees nothing before `first`. */
function earliestAfter(first: number, sight: number): number {
  return first === 0 ? 0 : first + sight - 1;
}

/** The tokens of one sequence from {@link first} on. */
export class TokenState implements State {
  readonly #shape: TokenShape;
  readonly #retention: Retention;
  readonly #memory: Memory;
  readonly #store: TokenStore;
  #first = 0;
  #length = 0;

  constructor(shape: TokenShape, retention: Retention, memory: Memory) {
    this.#shape = shape;
    this.#retention = retention;
    this.#memory = memory;
    this.#store = memory.tokenStore(shape);
  }

  /** The position of the token at the start of the tensor. */
  get first(): number {
    return this.#first;
  }

  get capacity(): number {
    return this.#retention.capacity(this.#length);
  }

  get store(): TokenStore {
    return this.#store;
  }

  /** Counts in the tokens that a run has written into the store, after those that it held. */
  advance(count: number): void {
    const length = this.#length + count;
    const first = Math.max(this.#first, this.#retention.firstKept(length));
    this.#store.shift(first - this.#first);
    this.#span(first, length);
  }

  append(tokens: Uint8Array): void {
    const size = tokenBytes(this.#shape);
    const start = this.#length;
    const length = start + tokens.length / size;
    const first = Math.max(this.#first, this.#retention.firstKept(length));
    if (first > this.#first && first < start) this.#store.shift(first - this.#first);
    this.#span(first, length);
    this.#store.write(Math.max(start - first, 0), tokens.subarray(Math.max(first - start, 0) * size));
  }

  trim(length: number): void {
    this.#span(this.#firstAt(length), length);
  }

  fork(length: number): State {
    const copy = new TokenState(this.#shape, this.#retention, this.#memory);
    copy.#span(this.#firstAt(length), length);
    copy.#store.copy(this.#store, length - copy.#first);
    return copy;
  }

  async save(length: number): Promise<Uint8Array> {
    const first = this.#retention.firstKept(length);
    if (first < this.#firstAt(length)) throw new Error(`the state has dropped the tokens before ${this.#first}`);
    return this.#store.read(first - this.#first, length - first);
  }

  restore(length: number, bytes: Uint8Array): void {
    const first = this.#retention.firstKept(length);
    if (bytes.length !== (length - first) * tokenBytes(this.#shape))
      throw new Error('a saved state has the wrong size');
    this.#span(first, length);
    this.#store.write(0, bytes);
  }

  release(): void {
    this.#store.resize(0);
  }

  #firstAt(length: number): number {
    if (length === 0) return 0;
    if (length <= this.#length && length >= earliestAfter(this.#first, this.#retention.sight)) return this.#first;
    throw new Error(`a state of the tokens from ${this.#first} to ${this.#length} cannot go on from ${length}`);
  }

  #span(first: number, length: number): void {
    this.#first = first;
    this.#length = length;
    this.#store.resize(this.capacity);
  }
}
