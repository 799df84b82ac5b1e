import { TenonError } from '@tenon/core';

export function damagedGguf(file: string, problem: string): TenonError {
  return new TenonError('damaged_file', `${file} is no sound GGUF file: ${problem}.`, {
    remedy: 'Fetch or convert the model again.',
  });
}

interface Kinds {
  string: string;
  number: number;
  boolean: boolean;
}

/** A header's entries. One that is absent is `undefined`, and one of the wrong kind is an error. */
export class Metadata {
  readonly file: string;
  readonly #entries: ReadonlyMap<string, () => unknown>;

  constructor(file: string, entries: ReadonlyMap<string, () => unknown>) {
    this.file = file;
    this.#entries = entries;
  }

  get<Kind extends keyof Kinds>(key: string, kind: Kind): Kinds[Kind] | undefined {
    const value = this.#entries.get(key)?.();
    if (value === undefined || typeof value === kind) return value as Kinds[Kind] | undefined;
    throw damagedGguf(this.file, `${JSON.stringify(key)} is not a ${kind}`);
  }

  list<Kind extends keyof Kinds>(key: string, kind: Kind): Kinds[Kind][] | undefined {
    const value = this.#entries.get(key)?.();
    if (value === undefined || (Array.isArray(value) && value.every((item) => typeof item === kind))) return value;
    throw damagedGguf(this.file, `${JSON.stringify(key)} is not a list of ${kind}s`);
  }

  /** The entries whose keys start so, without that start. */
  under(prefix: string): Record<string, unknown> {
    const entries = [...this.#entries].filter(([key]) => key.startsWith(prefix));
    return Object.fromEntries(entries.map(([key, read]) => [key.slice(prefix.length), read()]));
  }
}
