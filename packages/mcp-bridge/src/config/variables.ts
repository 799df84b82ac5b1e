import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import { TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import type { McpInput, McpOptions } from '../options.ts';

const VARIABLE = /\$\{([^{}]+)\}/;

/** Expands the variables of one configuration. Each input is asked for once, and only if it is used. */
export class Variables {
  /** What came from the environment or a person, and so must stay out of logs and errors. */
  readonly secrets = new Set<string>();
  readonly #places: Map<string, string>;
  readonly #inputs: McpInput[];
  readonly #answers = new Map<string, string | undefined>();
  readonly #onInput: McpOptions['onInput'];

  constructor(workspace: string, inputs: unknown, onInput: McpOptions['onInput']) {
    this.#inputs = Array.isArray(inputs) ? inputs.filter(isObject).map(readInput) : [];
    this.#onInput = onInput;
    this.#places = new Map([
      ['workspaceFolder', workspace],
      ['workspaceFolderBasename', basename(workspace)],
      ['userHome', homedir()],
      ['pathSeparator', sep],
      ['/', sep],
    ]);
  }

  /** Expands a string, or the strings in a list or an object. A value put in is never expanded again. */
  async expand(value: unknown, server: string): Promise<unknown> {
    if (typeof value === 'string') {
      let text = '';
      for (const [index, part] of value.split(VARIABLE).entries()) {
        text += index % 2 === 0 ? part : await this.#lookUp(part, server);
      }
      return text;
    }
    if (!Array.isArray(value) && !isObject(value)) return value;
    const entries: [string, unknown][] = [];
    for (const [key, item] of Object.entries(value)) entries.push([key, await this.expand(item, server)]);
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }

  async #lookUp(expression: string, server: string): Promise<string> {
    const place = this.#places.get(expression);
    if (place !== undefined) return place;
    const [, id] = /^input:([^-].*)$/.exec(expression) ?? [];
    const [, given = expression, fallback] = /^(?:env:)?(.*?)(?::-(.*))?$/s.exec(expression) ?? [];
    const name = id ? `TENON_INPUT_${id.toUpperCase().replace(/\W/g, '_')}` : given;
    const inherited = Object.hasOwn(process.env, name) ? process.env[name] : undefined;
    const value = inherited ?? (id && (await this.#ask(id)));
    if (!value && fallback !== undefined) return fallback;
    if (value === undefined) {
      throw new TenonError('invalid_config', `The MCP server "${server}" uses \${${expression}}, which is not set.`, {
        remedy: `Set the environment variable ${name}, or give the server "disabled": true.`,
      });
    }
    this.secrets.add(value);
    return value;
  }

  async #ask(id: string): Promise<string | undefined> {
    if (!this.#answers.has(id)) {
      const input = this.#inputs.find((candidate) => candidate.id === id) ?? { id };
      this.#answers.set(id, (await this.#onInput?.(input)) ?? input.default);
    }
    return this.#answers.get(id);
  }
}

function readInput(input: Record<string, unknown>): McpInput {
  return {
    id: String(input.id),
    description: typeof input.description === 'string' ? input.description : undefined,
    password: input.password === true,
    default: input.default === undefined ? undefined : String(input.default),
  };
}
