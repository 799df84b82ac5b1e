import { setMaxListeners } from 'node:events';
import { TenonError } from '../errors.ts';

type CleanUp = () => unknown;

/** One plugin in one container. */
export interface Owner {
  readonly plugin: string;
}

/** A factory that is running, with the clean-up that it has registered so far. */
interface Making {
  owner: Owner;
  cleanUps: { run: CleanUp }[];
}

/**
 * What a container has started, in the order in which it must end. A factory finishes after the services that it
 * asked for, so ending in the reverse order of finishing ends every user before what it uses. tsyringe's own disposal
 * runs everything at once, so it is given this one object.
 */
export class Lifetime {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  /** The last is run first. */
  readonly #cleanUps = new Set<{ run: CleanUp }>();
  /** A wrapper may hand on the value that it was given, or a copy with the same method. */
  readonly #disposers = new WeakSet<object>();
  readonly #making = new Map<Making, Promise<unknown>>();
  /** Hears of a clean-up that failed. The others still run. */
  onError: (error: unknown) => void = () => {};

  constructor() {
    setMaxListeners(0, this.signal);
  }

  /** Registers clean-up, on behalf of the owner's youngest running factory if it has one. */
  add(owner: Owner, run: CleanUp): void {
    const cleanUp = { run };
    this.#cleanUps.add(cleanUp);
    [...this.#making.keys()].findLast((making) => making.owner === owner)?.cleanUps.push(cleanUp);
  }

  /** Runs a factory, and takes charge of what it makes. */
  make<T>(owner: Owner, factory: () => T | Promise<T>): Promise<T> {
    const making: Making = { owner, cleanUps: [] };
    const made = Promise.resolve()
      .then(factory)
      .finally(() => {
        for (const cleanUp of making.cleanUps) if (this.#cleanUps.delete(cleanUp)) this.#cleanUps.add(cleanUp);
      })
      .then((value) => this.#adopt(value))
      .finally(() => this.#making.delete(making));
    this.#making.set(making, made);
    return made;
  }

  async dispose(): Promise<void> {
    this.#controller.abort(new TenonError('disposed', 'The runtime has been disposed.'));
    await this.#cleanUp();
    // A factory that was still running may have been waiting for clean-up to release it, and may yet register more.
    await Promise.allSettled(this.#making.values());
    await this.#cleanUp();
  }

  #adopt<T>(value: T): T {
    const dispose = (value as Partial<AsyncDisposable> | undefined)?.[Symbol.asyncDispose];
    const isCopy = dispose && Object.hasOwn(value as object, Symbol.asyncDispose) && this.#disposers.has(dispose);
    if (dispose && !isCopy && !this.#disposers.has(value as object)) {
      this.#disposers.add(dispose).add(value as object);
      this.#cleanUps.add({ run: () => dispose.call(value) });
    }
    return value;
  }

  async #cleanUp(): Promise<void> {
    for (let last = [...this.#cleanUps].at(-1); last; last = [...this.#cleanUps].at(-1)) {
      this.#cleanUps.delete(last);
      await Promise.resolve().then(last.run).catch(this.onError);
    }
  }
}
