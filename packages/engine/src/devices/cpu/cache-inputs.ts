import type { Scope } from '../../blocks/block.ts';
import type { Value } from '../../graph/graph-builder.ts';
import { countOf, type Rows, type Seat, type TensorData } from '../../graph/ports.ts';
import { type TokenShape, tokenBytes } from '../../state/state.ts';
import type { TokenState } from '../../state/token-state.ts';
import type { KeysAndValues } from '../device.ts';
import type { HostStore } from './host-store.ts';

/** The ports of one layer's keys and values. Layers with the same window hold the same tokens, and share a mask. */
export class CacheInputs {
  readonly shape: TokenShape;
  readonly window: number | undefined;
  readonly #scope: Scope;
  readonly #keys: number;
  readonly #values: number;

  constructor(scope: Scope, [keys = -1, values = -1]: readonly number[]) {
    const spec = scope.ports.states[keys];
    if (!spec || spec.kind === 'recurrent') throw new Error('attention needs a state for its keys');
    this.shape = spec;
    this.window = spec.kind === 'window' ? spec.window : undefined;
    this.#scope = scope;
    this.#keys = keys;
    this.#values = values;
  }

  /** Stores each seat's new tokens once the run is over. */
  append({ keys, values }: KeysAndValues): void {
    this.#append(this.#keys, keys);
    this.#append(this.#values, values);
  }

  /** `[1, heads, capacity, head size]`, in float32. */
  keys(seat: number): Value {
    return this.#widen(this.#stored(this.#keys, seat));
  }

  values(seat: number): Value {
    return this.#widen(this.#stored(this.#values, seat));
  }

  /** The capacity, and the number of the seat's new tokens. */
  spans(seat: number): Value {
    return this.#scope.ports.integers(`spans.${seat}.${this.window}`, 'int64', ({ [seat]: share }) => {
      return share && [stateOf(share, this.#keys).capacity, share.tokens.length];
    });
  }

  /** The first seat's keys and values with no room to spare, its last token's index among them, and one more. */
  past(): Value[] {
    const { graph, ports } = this.#scope;
    const count = (name: string, more: (share: Seat) => number) =>
      ports.integers(`${name}.${this.window}`, 'int32', ([share]) => {
        return share && [share.position - stateOf(share, this.#keys).first + more(share)];
      });
    const int32 = (value: number) => graph.constant('int32', [1], Int32Array.of(value));
    const range = [int32(0), count('held', () => 0), int32(2)];
    return [
      ...[this.#keys, this.#values].map((index) =>
        this.#widen(graph.node('Slice', [this.#stored(index, 0), ...range])),
      ),
      count('last', ({ tokens }) => tokens.length - 1),
      count('total', ({ tokens }) => tokens.length),
    ];
  }

  /** `[rows × stack, capacity + new tokens]`, to add to the scores of `stack` queries for each row. */
  mask(seat: number, stack: number, rows: Rows, needed: (share: Seat) => boolean): Value {
    return this.#scope.ports.input(`mask.${seat}.${stack}.${rows}.${this.window}`, 'float32', ({ [seat]: share }) =>
      share && needed(share) ? this.#maskOf(share, stack, countOf(share, rows)) : undefined,
    );
  }

  #maskOf(share: Seat, stack: number, rows: number): TensorData {
    const { first, capacity } = stateOf(share, this.#keys);
    const [held, count] = [share.position - first, share.tokens.length];
    const width = capacity + count;
    const data = new Float32Array(rows * stack * width).fill(-Infinity);
    for (let line = 0; line < rows * stack; line++) {
      const start = line * width;
      const token = count - rows + Math.floor(line / stack);
      const oldest = Math.max(0, held + token + 1 - (this.window ?? Infinity));
      data.fill(0, start + oldest, start + held);
      data.fill(0, start + capacity + Math.max(0, oldest - held), start + capacity + token + 1);
    }
    return { data, dimensions: [rows * stack, width] };
  }

  #stored(index: number, seat: number): Value {
    const name = `state.${seat}.${index}`;
    return this.#scope.ports.input(
      name,
      this.shape.type,
      (run) => run[seat] && (stateOf(run[seat], index).store as HostStore).tensor,
    );
  }

  #widen(stored: Value): Value {
    return this.shape.type === 'float32' ? stored : this.#scope.graph.cast(stored, 'float32');
  }

  #append(index: number, fresh: Value): void {
    const { graph, ports } = this.#scope;
    const { type } = this.shape;
    ports.output(type === 'float32' ? fresh : graph.cast(fresh, type), type, (bytes, run) => {
      let end = 0;
      for (const share of run) {
        const start = end;
        end += share.tokens.length * tokenBytes(this.shape);
        stateOf(share, index).append(bytes.subarray(start, end));
      }
    });
  }
}

function stateOf(share: Seat, index: number): TokenState {
  return share.states[index] as TokenState;
}
