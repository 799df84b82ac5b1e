import { choice, lazy, NOTHING, type Node, sequence } from '../grammar/nodes.ts';
import { memo } from '../memo.ts';
import { ARRAY, FALSE, type Formula, NULL, NUMBER, OBJECT, STRING, TRUE } from '../schema/formulas.ts';
import type { Workspace } from '../workspace.ts';
import { canFinishArray } from './array-logic.ts';
import { ArrayNodes } from './arrays.ts';
import type { Literals, Notation } from './notation.ts';
import { type Layout, ObjectNodes } from './objects.ts';
import { START } from './shape.ts';
import type { Solver } from './solver.ts';

/** `listed` is the schema's order, with no memory of other keys, which keeps the nodes finite in number. */
export type KeyOrder = 'any' | 'schema' | 'listed';

const LITERAL_TYPES = [
  ['null', NULL],
  ['true', TRUE],
  ['false', FALSE],
] as const;

/** Turns formulas into nodes for one syntax. What lies inside an array or object is made when a reply gets there. */
export class Values {
  readonly workspace: Workspace;
  readonly solver: Solver;
  readonly notation: Notation;
  readonly keyOrder: KeyOrder;
  readonly #layout: Layout;
  readonly #nodes = new Map<Formula, Node>();

  constructor(solver: Solver, notation: Notation, keyOrder: KeyOrder) {
    this.workspace = solver.workspace;
    this.solver = solver;
    this.notation = notation;
    this.keyOrder = keyOrder;
    this.#layout = {
      ...notation.object,
      lead: notation.keyLead,
      key: (key) => notation.key(key),
      keys: (keys, taken) => notation.keys(keys, taken),
      readKey: (text) => notation.readKey(text),
      value: (formula) => sequence(notation.colon, this.nodeOf(formula)),
    };
  }

  nodeOf(formula: Formula): Node {
    return memo(this.#nodes, formula, () => {
      if (!this.solver.isSatisfiable(formula)) return NOTHING;
      this.workspace.budget.retain(1000);
      return { kind: 'rule', name: 'value', body: lazy(() => this.spell(formula, this.notation.literals)) };
    });
  }

  /** The values of a formula, with these spellings for a literal that is the whole value. */
  spell(formula: Formula, literals: Literals): Node {
    const { solver, notation } = this;
    const { formulas, terminals, scalars } = this.workspace;
    const has = (type: number) => formulas.project(formula, type) !== formulas.never;
    const words = LITERAL_TYPES.flatMap(([name, type]) => (has(type) ? literals[name] : []));
    const arrays = solver
      .alternatives(formulas.project(formula, ARRAY))
      .filter((facts) => canFinishArray(solver, facts, 0))
      .map((facts) => new ArrayNodes(this, facts).start());
    const objects = solver
      .alternatives(formulas.project(formula, OBJECT))
      .filter((facts) => solver.shapeOf(facts).canFinish(facts, START))
      .map((facts) => new ObjectNodes(this, solver.shapeOf(facts), this.#layout).start(facts));
    return choice([
      ...words.map((word) => terminals.literal(word)),
      has(STRING) ? notation.string(solver.strings(formula)) : NOTHING,
      has(NUMBER) ? terminals.regular(scalars.numbers(formula)) : NOTHING,
      sequence(notation.array.open, choice(arrays)),
      sequence(notation.object.open, choice(objects)),
    ]);
  }
}
