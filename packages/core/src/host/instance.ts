import { TenonError } from '../errors.ts';
import type { Lifetime, Owner } from './lifetime.ts';

/** What one plugin's factory or wrapper makes for one service. */
export class Instance<T = unknown> {
  readonly owner: Owner;
  readonly service: string;
  /** The plugin that provides the service, under any wrappers. */
  provider: string;
  readonly #lifetime: Lifetime;
  readonly #factory: (self: Instance) => T | Promise<T>;
  /** The instances that the factory has asked for. Factories run side by side, so a call stack would not do. */
  readonly #needs = new Set<Instance>();
  #value: Promise<T> | undefined;

  constructor(lifetime: Lifetime, owner: Owner, service: string, factory: (self: Instance) => T | Promise<T>) {
    this.owner = owner;
    this.service = service;
    this.provider = owner.plugin;
    this.#lifetime = lifetime;
    this.#factory = factory;
  }

  wrappedBy(owner: Owner, wrapper: (self: Instance) => unknown): Instance {
    return Object.assign(new Instance(this.#lifetime, owner, this.service, wrapper), { provider: this.provider });
  }

  /** The value, which is made for the first who asks. */
  async valueFor(asker: Instance | undefined): Promise<T> {
    this.#lifetime.signal.throwIfAborted();
    if (asker) {
      this.#refuseCycle(asker);
      asker.#needs.add(this);
    }
    this.#value ??= this.#lifetime.make(this.owner, () => this.#factory(this));
    return this.#value;
  }

  #refuseCycle(asker: Instance): void {
    const paths = new Map<Instance, Instance[]>([[this, [asker, this]]]);
    for (const [instance, path] of paths) {
      if (instance === asker) {
        const steps = path.map(({ owner, service }) => `"${owner.plugin}" (${service})`).join(' needs ');
        throw new TenonError('plugin_cycle', `Plugins need each other: ${steps}.`, {
          remedy: 'Let one of them ask for the other when it is used, and not while it is made.',
        });
      }
      for (const next of instance.#needs) if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
}
