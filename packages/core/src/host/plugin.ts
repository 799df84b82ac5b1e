import type { Logger } from 'pino';
import type { Warning } from '../errors.ts';

/** The version of the contracts that this release of core implements. */
export const CONTRACT_VERSION = 1;

/**
 * Names a service and carries its type. It is plain data, so two copies of core agree, and a plugin can write
 * `{ name: 'parser' }` with no import.
 */
export interface Service<T> {
  readonly name: string;
  /** The usual plugin that provides it, for the error when it is missing. */
  readonly providedBy?: string;
  /** Never set. */
  readonly type?: T;
}

/** Slow work before a model is ready. */
export interface Progress {
  task: 'download' | 'prepare';
  /** The file or the model. */
  subject: string;
  /** In bytes. The last event of a task has `done` equal to `total`. */
  done: number;
  total: number;
}

/** Looks services up. Each is made once, when first asked for. */
export interface Services {
  /** The one provider's value. Rejects with `plugin_missing`, `plugin_doubled` or `plugin_cycle`. */
  get<T>(service: Service<T>): Promise<T>;
  /** Like `get`, but `undefined` when nothing provides it. */
  find<T>(service: Service<T>): Promise<T | undefined>;
  /** Every provider's value, in the order of the plugins. */
  all<T>(service: Service<T>): Promise<T[]>;
}

/** Makes a service out of the one that would have been used. */
export type Wrapper<T> = (inner: () => Promise<T>, services: Services) => T | Promise<T>;

/** What a plugin sees of the runtime. */
export interface Host {
  /** Registers a factory, which runs at most once. A value with `Symbol.asyncDispose` is disposed with the runtime. */
  provide<T>(service: Service<T>, factory: (services: Services) => T | Promise<T>): void;
  /**
   * Puts a wrapper around the service that would have been used, or around each of many. `inner` makes that service,
   * so a wrapper that never calls it spares its start-up. A later plugin's wrapper goes around an earlier one's.
   */
  wrap<T>(service: Service<T>, wrapper: Wrapper<T>): void;
  /**
   * Registers clean-up. They run in reverse order, also when start-up fails, and what a factory registers runs before
   * the clean-up of the services that it asked for.
   */
  onDispose(cleanUp: () => void | Promise<void>): void;
  progress(progress: Progress): void;
  warn(warning: Warning): void;
  /** Silent unless the user asked for logs. Never log prompts, results or secrets above the level `trace`. */
  readonly logger: Logger;
  /** Aborts when the runtime is disposed, or its start-up is cancelled. */
  readonly signal: AbortSignal;
}

/** A part of a runtime. One plugin object may serve several runtimes, so keep state inside `setup`. */
export interface Plugin {
  readonly name: string;
  /** The contract version that it was written for. */
  readonly contract: number;
  /** Where one provider of a service is wanted, this plugin gives way to any other. */
  readonly fallback?: boolean;
  setup(host: Host): void;
}
