import type { SchemaObject } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { PatternError } from '../regular/patterns.ts';
import type { Term } from '../regular/terms.ts';
import type { Workspace } from '../workspace.ts';
import type { Formula } from './formulas.ts';
import type { SchemaReader } from './reader.ts';

/** One schema object being read: checked access to its keywords, and the facts found so far. */
export class Site {
  readonly reader: SchemaReader;
  readonly workspace: Workspace;
  readonly schema: SchemaObject;
  readonly path: string;
  readonly facts: Formula[] = [];

  constructor(reader: SchemaReader, schema: SchemaObject, path: string) {
    this.reader = reader;
    this.workspace = reader.workspace;
    this.schema = schema;
    this.path = path;
  }

  refuse(keyword: string, reason: string): undefined {
    this.facts.push(this.reader.refuse({ keyword, path: this.path }, reason));
  }

  /** A keyword's value, if it is there and is to be enforced. */
  value(keyword: string): unknown {
    const value = this.schema[keyword];
    const reason = value === undefined ? undefined : this.reader.options.omit?.(keyword, this.schema);
    return reason === undefined ? value : this.refuse(keyword, reason);
  }

  number(keyword: string): number | undefined {
    const value = this.value(keyword);
    if (value === undefined || (typeof value === 'number' && !Number.isNaN(value))) return value;
    return this.refuse(keyword, 'it must be a number');
  }

  count(keyword: string): number | undefined {
    const value = this.number(keyword);
    if (value === undefined || (Number.isInteger(value) && value >= 0)) return value;
    return this.refuse(keyword, 'it must be a whole number, and not negative');
  }

  list(keyword: string): readonly unknown[] | undefined {
    const value = this.value(keyword);
    return value === undefined || Array.isArray(value) ? value : this.refuse(keyword, 'it must be an array');
  }

  entries(keyword: string): [string, unknown][] {
    const value = this.value(keyword);
    if (isObject(value)) return Object.entries(value).filter(([, member]) => member !== undefined);
    if (value !== undefined) this.refuse(keyword, 'it must be an object');
    return [];
  }

  names(keyword: string, value: unknown): Set<string> {
    if (Array.isArray(value) && value.every((name) => typeof name === 'string')) return new Set(value);
    this.refuse(keyword, 'it must be an array of strings');
    return new Set();
  }

  subschema(keyword: string): Formula | undefined {
    const value = this.value(keyword);
    return value === undefined ? undefined : this.reader.read(value, `${this.path}/${keyword}`);
  }

  subschemas(keyword: string): Formula[] | undefined {
    return this.list(keyword)?.map((schema, index) => this.member(keyword, String(index), schema));
  }

  member(keyword: string, name: string, schema: unknown): Formula {
    return this.reader.read(schema, `${this.path}/${keyword}/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`);
  }

  pattern(keyword: string, pattern: unknown): Term | undefined {
    if (typeof pattern !== 'string') return this.refuse(keyword, 'it must be a string');
    try {
      return this.workspace.patterns.search(pattern);
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      return this.refuse(keyword, error.malformed ? `the expression is malformed (${error.message})` : error.message);
    }
  }
}
