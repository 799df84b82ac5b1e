import { TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';

const CONFIG_FILE = 'config.json';
/** Larger than any size in a real configuration, and small enough that products of two are exact. */
const MAX_COUNT = 2 ** 24;

/** The error for a model that the graph builder has no description of. */
export function unsupported(what: string): TenonError {
  return new TenonError('unsupported_model', `The embedded engine cannot build ${what}.`, {
    remedy: 'Use an ONNX export of the model, or a remote engine.',
  });
}

/** Typed access to `config.json`. A field that is null counts as absent; one without a fallback is required. */
export class Config {
  readonly #fields: Record<string, unknown>;
  readonly #file: string;

  constructor(fields: Record<string, unknown>, file = CONFIG_FILE) {
    this.#fields = fields;
    this.#file = file;
  }

  has(key: string): boolean {
    return this.#get(key) !== undefined;
  }

  /** Fills in the fields that are left out. A field that is null stays so. */
  withDefaults(defaults: Record<string, unknown>): Config {
    return new Config({ ...defaults, ...this.#fields }, this.#file);
  }

  /** Replaces fields, with those of `changes` that are given. */
  with(changes: Record<string, unknown>): Config {
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    return new Config({ ...this.#fields, ...Object.fromEntries(given) }, this.#file);
  }

  keys(): string[] {
    return Object.keys(this.#fields);
  }

  count(key: string, fallback?: number, most = MAX_COUNT): number {
    const isCount = (value: unknown): value is number =>
      typeof value === 'number' && Number.isInteger(value) && value > 0 && value <= most;
    return this.#read(key, `a whole number from 1 to ${most}`, isCount, fallback);
  }

  /** A count that 0 or absence switches off. */
  optionalCount(key: string): number | undefined {
    return this.#get(key) ? this.count(key) : undefined;
  }

  number(key: string, fallback?: number): number {
    const isPositive = (value: unknown): value is number =>
      typeof value === 'number' && value > 0 && Number.isFinite(value);
    return this.#read(key, 'a positive number', isPositive, fallback);
  }

  flag(key: string, fallback = false): boolean {
    return this.#read(key, 'true or false', (value) => typeof value === 'boolean', fallback);
  }

  text(key: string, fallback?: string): string {
    return this.#read(key, 'a string', (value) => typeof value === 'string', fallback);
  }

  is(key: string, value: unknown): boolean {
    return this.#get(key) === value;
  }

  isList(key: string): boolean {
    return Array.isArray(this.#get(key));
  }

  list(key: string): unknown[] {
    return this.#read(key, 'a list', Array.isArray, []);
  }

  section(key: string): Config {
    return new Config(this.#read(key, 'an object', isObject, {}), this.#file);
  }

  #get(key: string): unknown {
    return Object.hasOwn(this.#fields, key) ? (this.#fields[key] ?? undefined) : undefined;
  }

  #read<T>(key: string, expected: string, accepts: (value: unknown) => value is T, fallback: T | undefined): T {
    const value = this.#get(key) ?? fallback;
    if (accepts(value)) return value;
    throw invalidConfig(`"${key}" must be ${expected}`, this.#file);
  }
}

/** The error for a `config.json` that describes no possible model. */
export function invalidConfig(problem: string, file = CONFIG_FILE): TenonError {
  return new TenonError('damaged_file', `In the model's ${file}, ${problem}.`, {
    remedy: 'Restore the file from where the model came from.',
  });
}
