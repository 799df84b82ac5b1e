import { TenonError, type ValueGrammar, type Warning } from '@tenon/core';
import { NOTHING, type Node } from '../grammar/nodes.ts';
import { memo } from '../memo.ts';
import { type Origin, type ReadOptions, SchemaReader } from '../schema/reader.ts';
import type { Workspace } from '../workspace.ts';
import { membersNode } from './members.ts';
import { Notation } from './notation.ts';
import { Solver } from './solver.ts';
import { type KeyOrder, Values } from './values.ts';

/** A grammar as nodes, with the keywords that it does not enforce. */
export interface Compiled {
  root: Node;
  warnings: readonly Warning[];
}

/** Compiles the values of JSON Schemas, and remembers them, since requests repeat most of their tools. */
export class ValueCompiler {
  readonly #workspace: Workspace;
  readonly #compiled = new Map<string, Compiled>();
  readonly #dialects = new Map<string, Values>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  compile(grammar: ValueGrammar): Compiled {
    const { budget } = this.#workspace;
    return naming(grammar.param, () => {
      const text = budget.serialize(grammar, 'A schema');
      return memo(this.#compiled, text, () => {
        budget.retain(text.length);
        return this.#build(grammar, grammar.keyOrder ?? 'any');
      });
    });
  }

  /** Nodes that are finite in number, for a grammar of another engine. `omit` names the keywords to leave out. */
  compileFinite(grammar: ValueGrammar, omit: ReadOptions['omit']): Compiled {
    return naming(grammar.param, () => {
      this.#workspace.budget.serialize(grammar, 'A schema');
      return this.#build(grammar, 'listed', omit);
    });
  }

  #build(grammar: ValueGrammar, keyOrder: KeyOrder, omit?: ReadOptions['omit']): Compiled {
    const { schema, syntax = {}, closed = false, lenient, param } = grammar;
    const workspace = this.#workspace;
    const warnings = new Map<string, Warning>();
    const refuse = ({ keyword, path }: Origin, reason: string) => {
      const where = `"${keyword}" at ${path}${param ? ` of ${param}` : ''}`;
      if (!lenient) {
        throw new TenonError('unenforceable', `The keyword ${where} cannot be enforced: ${reason}.`, {
          remedy: 'Change or remove the keyword.',
          param,
        });
      }
      warnings.set(where, { code: 'unenforced_keyword', message: `The keyword ${where} is not enforced: ${reason}.` });
    };
    const formula = new SchemaReader(workspace, schema, { refuse, omit }).readDocument();
    const values = memo(this.#dialects, JSON.stringify([syntax, closed, keyOrder]), () => {
      const notation = new Notation(workspace, syntax);
      return new Values(new Solver(workspace, closed, notation.spellable), notation, keyOrder);
    });
    const root = syntax.members ? membersNode(values, formula, schema, syntax.members) : values.nodeOf(formula);
    if (root === NOTHING) {
      throw new TenonError('invalid_grammar', 'No value that can be written fits the schema.', {
        remedy: 'Look for keywords that contradict each other, or for recursion with no way out.',
      });
    }
    return { root, warnings: [...warnings.values()] };
  }
}

/** Says in errors which part of the request they are about. */
function naming<T>(param: string | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!param || !TenonError.isInstance(error) || error.param) throw error;
    const message = error.remedy ? error.message.slice(0, -error.remedy.length - 1) : error.message;
    throw new TenonError(error.code, `${param}: ${message}`, { remedy: error.remedy, param, cause: error });
  }
}
