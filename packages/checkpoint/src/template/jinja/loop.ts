import type { Call } from './python/call.ts';
import { equals } from './python/compare.ts';
import { Instance, type Value } from './python/values.ts';

/** A `for` block's `loop` variable. Its `if` is tested only as late as Jinja does, since the body may change the outcome. */
export class Loop extends Instance {
  /** Runs the block again over other items, as `loop(items)` does in a recursive loop. */
  readonly recurse: (call: Call) => string;
  readonly #source: readonly Value[];
  readonly #passes: ((item: Value) => boolean) | undefined;
  readonly #passed: Value[] = [];
  readonly #depth: number;
  #tested = 0;
  #index = -1;
  #lastChanged: Value;

  constructor(
    source: readonly Value[],
    passes: ((item: Value) => boolean) | undefined,
    depth: number,
    recurse: Loop['recurse'],
  ) {
    super();
    this.#source = source;
    this.#passes = passes;
    this.#depth = depth;
    this.recurse = recurse;
  }

  get item(): Value {
    return this.#itemsUpTo(this.#index)[this.#index];
  }

  /** Moves to the next item, and says whether there is one. */
  advance(): boolean {
    return ++this.#index < this.#itemsUpTo(this.#index).length;
  }

  get(name: string): Value {
    const index = this.#index;
    switch (name) {
      case 'index0':
        return BigInt(index);
      case 'index':
        return BigInt(index + 1);
      case 'first':
        return index === 0;
      case 'last':
        return index + 1 >= this.#itemsUpTo(index + 1).length;
      case 'previtem':
        return this.#itemsUpTo(index)[index - 1];
      case 'nextitem':
        return this.#itemsUpTo(index + 1)[index + 1];
      case 'length':
        return BigInt(this.#itemsUpTo(Infinity).length);
      case 'revindex':
      case 'revindex0':
        return BigInt(this.#itemsUpTo(Infinity).length - index - Number(name === 'revindex0'));
      case 'depth':
      case 'depth0':
        return BigInt(this.#depth + Number(name === 'depth'));
      case 'cycle':
        return ({ positional }) => positional[index % positional.length];
      case 'changed':
        return ({ positional, budget }) => {
          const before = this.#lastChanged;
          this.#lastChanged = [...positional];
          return !equals(before, this.#lastChanged, budget);
        };
      default:
        return undefined;
    }
  }

  #itemsUpTo(index: number): readonly Value[] {
    if (!this.#passes) return this.#source;
    while (this.#passed.length <= index && this.#tested < this.#source.length) {
      const item = this.#source[this.#tested++];
      if (this.#passes(item)) this.#passed.push(item);
    }
    return this.#passed;
  }
}
