import 'reflect-metadata/lite';
import { type DependencyContainer, container as globalContainer, instanceCachingFactory } from 'tsyringe';
import { TenonError } from '../errors.ts';
import { Instance } from './instance.ts';
import { Lifetime, type Owner } from './lifetime.ts';
import type { Host, Service, Services, Wrapper } from './plugin.ts';

/** Where one provider is wanted, each rank replaces those before it. */
export type Rank = 'built-in' | 'fallback' | 'chosen';

type Wrap = (inner: Instance) => Instance;

/** A service's tokens: for the provider to use, for every provider, and for the wrappers. */
const tokenOf = (role: 'one' | 'all' | 'wrap', { name }: Service<unknown>) => Symbol.for(`tenon.${role}.${name}`);

const resolveAll = <T>(scope: DependencyContainer, token: symbol): T[] =>
  scope.isRegistered(token, true) ? scope.resolveAll<T>(token) : [];

/**
 * One runtime's services, on tsyringe. Each rank is a child container of the one below, so its registrations hide
 * those beneath. The root holds the lists and the lifetime, and the global container stays empty.
 */
export class Container {
  readonly signal: AbortSignal;
  readonly #root = globalContainer.createChildContainer().registerSingleton(Lifetime);
  readonly #scopes: Record<Rank, DependencyContainer>;
  #disposal: Promise<void> | undefined;

  constructor(onCleanUpError: (error: unknown) => void) {
    const lifetime = this.#root.resolve(Lifetime);
    lifetime.onError = onCleanUpError;
    this.signal = lifetime.signal;
    const fallback = this.#root.createChildContainer();
    this.#scopes = { 'built-in': this.#root, fallback, chosen: fallback.createChildContainer() };
  }

  /** How one plugin adds to the container. */
  registrar(plugin: string, rank: Rank): Pick<Host, 'provide' | 'wrap' | 'onDispose'> {
    const owner: Owner = { plugin };
    const lifetime = this.#root.resolve(Lifetime);
    return {
      provide: (service, factory) => {
        const useFactory = instanceCachingFactory((scope) =>
          resolveAll<Wrap>(scope, tokenOf('wrap', service)).reduce<Instance>(
            (inner, wrap) => wrap(inner),
            new Instance(lifetime, owner, service.name, (self) => factory(this.services(self))),
          ),
        );
        this.#scopes[rank].register(tokenOf('one', service), { useFactory });
        this.#root.register(tokenOf('all', service), { useFactory });
      },
      wrap: <T>(service: Service<T>, wrapper: Wrapper<T>) => {
        const wrap: Wrap = (inner) =>
          inner.wrappedBy(owner, (self) => wrapper(() => inner.valueFor(self) as Promise<T>, this.services(self)));
        this.#root.registerInstance(tokenOf('wrap', service), wrap);
      },
      onDispose: (cleanUp) => lifetime.add(owner, cleanUp),
    };
  }

  /** The services as a factory sees them or, with no asker, as the program does. */
  services(asker?: Instance): Services {
    const instances = <T>(role: 'one' | 'all', service: Service<T>) => {
      this.signal.throwIfAborted();
      return resolveAll<Instance<T>>(this.#scopes.chosen, tokenOf(role, service));
    };
    const only = <T>(service: Service<T>) => {
      const [first, second] = instances('one', service);
      if (first && second) throw doubled(first, second);
      return first;
    };
    return {
      find: async (service) => only(service)?.valueFor(asker),
      all: async (service) => Promise.all(instances('all', service).map((instance) => instance.valueFor(asker))),
      async get(service) {
        const instance = only(service);
        if (!instance) throw missing(service, asker);
        return instance.valueFor(asker);
      },
    };
  }

  dispose(): Promise<void> {
    this.#disposal ??= Promise.resolve(this.#root.dispose());
    return this.#disposal;
  }
}

function missing(service: Service<unknown>, asker: Instance | undefined): TenonError {
  const who = asker ? `the plugin "${asker.owner.plugin}"` : 'the runtime';
  return new TenonError('plugin_missing', `No plugin provides "${service.name}", which ${who} needs.`, {
    remedy: `Add ${service.providedBy ?? 'one that does'} to the plugins.`,
  });
}

function doubled(first: Instance, second: Instance): TenonError {
  const message = `The plugins "${first.provider}" and "${second.provider}" both provide "${first.service}".`;
  return new TenonError('plugin_doubled', message, { remedy: 'Remove one of them.' });
}
