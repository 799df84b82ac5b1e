import type { Tensor } from 'onnxruntime-node';
import { capacityFor } from '../../state/capacity.ts';
import { type TokenShape, type TokenStore, tokenBytes } from '../../state/state.ts';
import { HostStore } from '../cpu/host-store.ts';
import { bytesIn } from '../onnx-runtime.ts';
import type { Mover } from './mover.ts';

/** A tensor, and how many stores read from it. */
interface Shared {
  tensor: Tensor;
  users: number;
}

/**
 * Tokens in the GPU's memory. Moving them takes a run of the runtime, so a shift, a copy or a write is only noted, and
 * all are carried out in one move when the next pass needs the tensor.
 */
export class GpuStore implements TokenStore {
  readonly #shape: TokenShape;
  readonly #mover: Mover;
  #shared: Shared | undefined;
  /** Where in the tensor the first token lies. */
  #start = 0;

  constructor(shape: TokenShape, mover: Mover) {
    this.#shape = shape;
    this.#mover = mover;
  }

  /** A tensor on the device that no other store reads, with the tokens at its start and room for `count`. */
  async claim(count: number): Promise<Tensor> {
    const { tensor, users } = this.#shared ?? {
      tensor: this.#onHost(new Uint8Array(tokenBytes(this.#shape))),
      users: 0,
    };
    const [room, capacity] = [tensor.dims[2] ?? 0, capacityFor(count)];
    const fits = room >= count && room <= 2 * capacity;
    if (fits && users === 1 && this.#start === 0 && tensor.location === 'gpu-buffer') return tensor;
    const moved = await this.#mover.onDevice(tensor, this.#start, capacity);
    this.#hold({ tensor: moved, users: 0 });
    return moved;
  }

  resize(capacity: number): void {
    if (capacity === 0) this.#hold(undefined);
  }

  shift(count: number): void {
    this.#start += count;
  }

  copy(source: this): void {
    this.#hold(source.#shared, source.#start);
  }

  /** Only ever the whole of a saved state, since a run writes its own tokens. */
  write(_first: 0, tokens: Uint8Array): void {
    this.#hold(tokens.length > 0 ? { tensor: this.#onHost(tokens), users: 0 } : undefined);
  }

  async read(first: number, count: number): Promise<Uint8Array> {
    if (!this.#shared || count === 0) return new Uint8Array(0);
    return bytesIn(await this.#mover.toHost(this.#shared.tensor, this.#start + first, count));
  }

  #onHost(tokens: Uint8Array): Tensor {
    const store = new HostStore(this.#shape);
    store.resize(tokens.length / tokenBytes(this.#shape));
    store.write(0, tokens);
    return this.#mover.tensorOf(this.#shape.type, store.tensor);
  }

  #hold(shared: Shared | undefined, start = 0): void {
    if (shared) shared.users++;
    if (this.#shared && --this.#shared.users === 0) this.#shared.tensor.dispose();
    this.#shared = shared;
    this.#start = start;
  }
}
