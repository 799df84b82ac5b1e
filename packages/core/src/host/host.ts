import { destination, type LevelWithSilent, type Logger, pino } from 'pino';
import { checkOptions, type KnownOptions } from '../check-options.ts';
import { TenonError, type Warning } from '../errors.ts';
import { checkPlugin } from './check-plugin.ts';
import { Container, type Rank } from './container.ts';
import type { Plugin, Progress, Services } from './plugin.ts';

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

export const HOST_OPTIONS: KnownOptions<Omit<HostOptions, 'signal'>> = {
  plugins: 'array',
  logger: true,
  onProgress: 'function',
  onWarning: 'function',
};

/** Sets plugins up in a container of their own. No factory runs until its service is asked for. */
export function createHost(options: Omit<HostOptions, 'signal'>): PluginHost {
  checkOptions('createHost()', options, HOST_OPTIONS);
  return hostWith([], options);
}

/** Like {@link createHost}, with plugins of core's own that give way to all others. */
export function hostWith(builtIns: readonly Plugin[], options: Omit<HostOptions, 'signal'>): PluginHost {
  const logger = typeof options.logger === 'object' ? options.logger : loggerAt(options.logger ?? 'silent');
  const warn = options.onWarning ?? ((warning: Warning) => logger.warn({ code: warning.code }, warning.message));
  if (!options.plugins) throw new TenonError('invalid_config', 'plugins is not set.', { param: 'plugins' });
  const plugins = options.plugins.flat();
  plugins.forEach(checkPlugin);

  const container = new Container((err) => logger.error({ err }, 'clean-up failed'));
  const { signal } = container;
  const setUp = (plugin: Plugin, rank: Rank) =>
    plugin.setup({
      ...container.registrar(plugin.name, rank),
      logger: logger.child({ plugin: plugin.name }),
      signal,
      warn,
      progress: (progress) => options.onProgress?.(progress),
    });
  try {
    for (const plugin of builtIns) setUp(plugin, 'built-in');
    for (const plugin of plugins) setUp(plugin, plugin.fallback ? 'fallback' : 'chosen');
  } catch (error) {
    void container.dispose();
    throw error;
  }
  return { ...container.services(), logger, warn, signal, dispose: () => container.dispose() };
}

function loggerAt(level: LevelWithSilent): Logger {
  return pino({ level }, level === 'silent' ? { write() {} } : destination({ dest: 2, sync: true }));
}
