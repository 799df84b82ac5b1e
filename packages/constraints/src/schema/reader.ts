import { type JsonSchema, type SchemaObject, TenonError } from '@tenon/core';
import { isObject, type References, referencesOf } from '@tenon/core/internal';
import { memo } from '../memo.ts';
import type { Workspace } from '../workspace.ts';
import type { Atom, Formula } from './formulas.ts';
import { readKeywords } from './keywords.ts';

/** A keyword, and the JSON pointer of the schema that holds it. */
export interface Origin {
  keyword: string;
  path: string;
}

/** How to read a schema. */
export interface ReadOptions {
  /** Told of each keyword that cannot be enforced. If it returns, the keyword is left out. */
  refuse(origin: Origin, reason: string): void;
  /** Why a keyword must be left out although it could be enforced, if it must. */
  omit?: ((keyword: string, schema: SchemaObject) => string | undefined) | undefined;
}

type Reference = Extract<Atom, { kind: 'reference' }>;

/** Reads every subschema that a document reaches, so that whatever cannot be enforced is found before any mask. */
export class SchemaReader {
  readonly workspace: Workspace;
  readonly options: ReadOptions;
  readonly #root: JsonSchema;
  readonly #references: References;
  readonly #formulas = new Map<SchemaObject, Formula>();
  readonly #targets = new Map<JsonSchema, { atom: Reference; formula: Formula; path: string }>();
  #depth = 0;

  constructor(workspace: Workspace, root: JsonSchema, options: ReadOptions) {
    this.workspace = workspace;
    this.options = options;
    this.#root = root;
    this.#references = referencesOf(root);
  }

  readDocument(): Formula {
    const formula = this.read(this.#root, '#');
    for (const [schema, { atom, path }] of this.#targets) atom.target = this.read(schema, path);
    const finished = new Map<Formula, boolean>();
    for (const target of this.#targets.values()) this.#refuseLoops(target.formula, target.path, finished);
    return formula;
  }

  read(schema: unknown, path: string): Formula {
    const { formulas, budget } = this.workspace;
    if (typeof schema === 'boolean') return schema ? formulas.always : formulas.never;
    if (!isObject(schema)) return this.refuse({ keyword: 'schema', path }, 'it must be an object or a boolean');
    return memo(this.#formulas, schema, () => {
      budget.check('depth', ++this.#depth, 'A schema');
      const formula = readKeywords(this, schema, path);
      this.#depth--;
      return formula;
    });
  }

  resolve(reference: unknown, from: SchemaObject): JsonSchema | undefined {
    return typeof reference === 'string' ? this.#references.resolve(reference, from) : undefined;
  }

  dependsOnDraft(reference: string, from: SchemaObject): boolean {
    return this.#references.dependsOnDraft(reference, from);
  }

  /** Stands for `target`, which is read later, so that recursion and long chains need no stack. */
  refer(target: JsonSchema, path: string): Formula {
    const { formulas } = this.workspace;
    return memo(this.#targets, target, () => {
      const atom: Reference = { kind: 'reference', target: formulas.never };
      return { atom, formula: formulas.atom(atom), path };
    }).formula;
  }

  /** Whether a dynamic reference to `target` can lead nowhere else, as no other schema has the same anchor. */
  isOnlyAnchor(keyword: string, value: unknown): boolean {
    return JSON.stringify(this.#root).split(`"${keyword}":${JSON.stringify(value)}`).length <= 2;
  }

  refuse(origin: Origin, reason: string): Formula {
    this.options.refuse(origin, reason);
    return this.workspace.formulas.atom({ kind: 'unknown' });
  }

  /** A reference that comes back to itself without stepping into the value has no meaning. */
  #refuseLoops(formula: Formula, path: string, finished: Map<Formula, boolean>): void {
    const state = finished.get(formula);
    if (state) return;
    if (state === false) throw new TenonError('invalid_grammar', `The $ref to ${path} leads back to itself.`);
    finished.set(formula, false);
    const parts = formula.atom?.kind === 'reference' ? [formula.atom.target] : formula.items;
    for (const part of parts) this.#refuseLoops(part, path, finished);
    finished.set(formula, true);
  }
}
