import 'reflect-metadata/lite';
import { setMaxListeners } from 'node:events';
import { destination, type LevelWithSilent, type Logger, pino } from 'pino';
import { container, instancePerContainerCachingFactory } from 'tsyringe';
import { TenonError, type Warning } from '../errors.ts';
import { CONTRACT_VERSION, type Plugin, type Progress, type Service, type Services } from './plugin.ts';

/** Plugins, and where they report. */
export interface HostOptions {
  /** Lists inside the list are flattened. */
  plugins: readonly (Plugin | readonly Plugin[])[];
  /** A pino logger, or a level at which to log to stderr. The default is `silent`. */
  logger?: Logger | LevelWithSilent | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Hears what is amiss outside any one request. The default logs it. */
  onWarning?: ((warning: Warning) => void) | undefined;
  /** Cancels start-up. A bare host has none: dispose it to stop its factories. */
  signal?: AbortSignal | undefined;
}

/** Plugins set up and nothing made yet, for programs that need only a part of a runtime, such as its tokenizer. */
export interface PluginHost extends Services {
  readonly logger: Logger;
  /** Aborts when the host is disposed. */
  readonly signal: AbortSignal;
  warn(warning: Warning): void;
  dispose(): Promise<void>;
}

/** One plugin's factory for one service. */
interface Provider {
  plugin: string;
  service: string;
  fallback: boolean;
  /** The providers that this one's factory has asked for. Factories run side by side, so a call stack would not do. */
  needs: Set<Provider>;
  value(): Promise<unknown>;
}

/** Sets plugins up in a container of their own. No factory runs until its service is asked for. */
export function createHost(options: Omit<HostOptions, 'signal'>): PluginHost {
  const scope = container.createChildContainer();
  const logger = typeof options.logger === 'object' ? options.logger : loggerAt(options.logger ?? 'silent');
  const warn = options.onWarning ?? ((warning: Warning) => logger.warn({ code: warning.code }, warning.message));
  const lifetime = new AbortController();
  setMaxListeners(0, lifetime.signal);
  const cleanUps: (() => void | Promise<void>)[] = [];
  const started: Promise<unknown>[] = [];
  let disposal: Promise<void> | undefined;

  const keyOf = (service: Service<unknown>) => Symbol.for(`tenon.${service.name}`);
  const providersOf = (service: Service<unknown>) =>
    scope.isRegistered(keyOf(service)) ? scope.resolveAll<Provider>(keyOf(service)) : [];

  function servicesFor(asker?: Provider): Services {
    const make = async <T>(provider: Provider) => {
      lifetime.signal.throwIfAborted();
      if (asker) refuseCycle(asker, provider);
      asker?.needs.add(provider);
      return provider.value() as Promise<T>;
    };
    const find = async <T>(service: Service<T>) => {
      const providers = providersOf(service);
      const preferred = providers.filter(({ fallback }) => !fallback);
      const [first, second] = preferred.length > 0 ? preferred : providers;
      if (first && second) throw doubled(first, second);
      return first && make<T>(first);
    };
    return {
      find,
      all: <T>(service: Service<T>) => Promise.all(providersOf(service).map(make<T>)),
      async get<T>(service: Service<T>) {
        if (providersOf(service).length === 0) throw missing(service, asker);
        return find(service) as Promise<T>;
      },
    };
  }

  function setUp(plugin: Plugin): void {
    plugin.setup({
      logger: logger.child({ plugin: plugin.name }),
      signal: lifetime.signal,
      warn,
      progress: (progress) => options.onProgress?.(progress),
      onDispose: (cleanUp) => void cleanUps.push(cleanUp),
      provide(service, factory) {
        const useFactory = instancePerContainerCachingFactory(() => {
          let value: Promise<unknown> | undefined;
          const provider: Provider = {
            plugin: plugin.name,
            service: service.name,
            fallback: plugin.fallback ?? false,
            needs: new Set(),
            value() {
              if (!value) {
                value = Promise.resolve(servicesFor(provider)).then(factory);
                started.push(value);
              }
              return value;
            },
          };
          return provider;
        });
        scope.register(keyOf(service), { useFactory });
      },
    });
  }

  async function dispose(): Promise<void> {
    lifetime.abort(new TenonError('disposed', 'The runtime has been disposed.'));
    // A factory that is still running may yet register clean-up, or be waiting for clean-up to release it.
    for (const settled of [undefined, Promise.allSettled(started)]) {
      await settled;
      for (let cleanUp = cleanUps.pop(); cleanUp; cleanUp = cleanUps.pop()) {
        await (async () => cleanUp())().catch((err: unknown) => logger.error({ err }, 'clean-up failed'));
      }
    }
  }

  const plugins = options.plugins.flat();
  plugins.forEach(checkPlugin);
  try {
    plugins.forEach(setUp);
  } catch (error) {
    void dispose();
    throw error;
  }
  return { ...servicesFor(), logger, warn, signal: lifetime.signal, dispose: () => (disposal ??= dispose()) };
}

function loggerAt(level: LevelWithSilent): Logger {
  return pino({ level }, level === 'silent' ? { write() {} } : destination({ dest: 2, sync: true }));
}

function checkPlugin(plugin: Plugin, index: number, plugins: readonly Plugin[]): void {
  if (typeof plugin?.setup !== 'function') {
    throw new TenonError('plugin_incompatible', `Plugin number ${index + 1} has no setup function.`, {
      remedy: 'Call the plugin factory, as in hermes(), and pass what it returns.',
    });
  }
  // A plugin in plain JavaScript that states no version was written for the first.
  if ((plugin.contract ?? 1) !== CONTRACT_VERSION) {
    throw new TenonError(
      'plugin_incompatible',
      `The plugin "${plugin.name}" was written for contract ${plugin.contract}, and this is contract ${CONTRACT_VERSION}.`,
      { remedy: 'Install releases of the plugin and of Tenon that go together.' },
    );
  }
  if (plugins.findIndex((other) => other.name === plugin.name && other.fallback === plugin.fallback) < index) {
    throw new TenonError('plugin_doubled', `The plugin "${plugin.name}" is listed twice.`, {
      remedy: 'Remove one, or give it another name.',
    });
  }
}

function refuseCycle(asker: Provider, asked: Provider): void {
  const paths = new Map([[asked, [asker, asked]]]);
  for (const [provider, path] of paths) {
    if (provider === asker) {
      const steps = path.map(({ plugin, service }) => `"${plugin}" (${service})`).join(' needs ');
      throw new TenonError('plugin_cycle', `Plugins need each other: ${steps}.`, {
        remedy: 'Let one of them ask for the other when it is used, and not while it is made.',
      });
    }
    for (const next of provider.needs) if (!paths.has(next)) paths.set(next, [...path, next]);
  }
}

function missing(service: Service<unknown>, asker: Provider | undefined): TenonError {
  const who = asker ? `the plugin "${asker.plugin}"` : 'the runtime';
  return new TenonError('plugin_missing', `No plugin provides "${service.name}", which ${who} needs.`, {
    remedy: `Add ${service.providedBy ?? 'one that does'} to the plugins.`,
  });
}

function doubled(first: Provider, second: Provider): TenonError {
  const message = `The plugins "${first.plugin}" and "${second.plugin}" both provide "${first.service}".`;
  return new TenonError('plugin_doubled', message, { remedy: 'Remove one of them.' });
}
