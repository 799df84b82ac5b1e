import { countWords } from '../regular/derivatives.ts';
import { ARRAY, type ArrayAtom, type Atom, FALSE, type Formula, NULL, OBJECT, TRUE } from '../schema/formulas.ts';
import type { Solver } from './solver.ts';
import { hasWay } from './ways.ts';

const isArrayAtom = (atom: Atom) => atom.kind === 'array';

/** What an atom asks of the item at an index. */
export const itemOf = (atom: ArrayAtom, index: number, never: Formula): Formula =>
  index < atom.max ? (atom.prefix[index] ?? atom.rest) : never;

export const canCloseArray = (solver: Solver, facts: Formula, length: number): boolean =>
  solver.holds(facts, (atom) => (isArrayAtom(atom) ? length >= atom.min : atom.kind === 'unique'));

/** Whether more items can make the facts true of an array that has `length` so far. */
export function canFinishArray(solver: Solver, facts: Formula, length: number): boolean {
  if (canCloseArray(solver, facts, length)) return true;
  return hasWay(solver.workspace.budget, facts, (holding, failing) => isConsistent(solver, holding, failing, length));
}

function isConsistent(solver: Solver, holding: readonly Atom[], failing: readonly Atom[], length: number): boolean {
  const { formulas, budget } = solver.workspace;
  const arrays = holding.filter(isArrayAtom);
  const shunned = failing.flatMap((atom) =>
    atom.kind === 'contains' && atom.count === 1 ? [formulas.not(atom.item)] : [],
  );
  const itemAt = (index: number) =>
    formulas.and([...arrays.map((atom) => itemOf(atom, index, formulas.never)), ...shunned]);
  // From this index on, every atom treats all items alike.
  const uniform = [...arrays, ...failing.filter(isArrayAtom)].reduce(
    (end, { prefix }) => Math.max(end, prefix.length),
    length,
  );
  const least = arrays.reduce((bound, { min }) => Math.max(bound, min), length);
  const most = arrays.reduce((bound, { max }) => Math.min(bound, max), Infinity);

  /** Whether `wanted` more items can fit `test`. */
  const canHave = (wanted: number, test: Formula) => {
    let found = 0;
    for (let index = length; found < wanted && index < most && index <= uniform; index++) {
      budget.spend(1);
      if (!solver.isSatisfiable(itemAt(index))) break;
      if (solver.isSatisfiable(formulas.and([itemAt(index), test]))) found += index === uniform ? most - index : 1;
    }
    return found >= wanted;
  };
  const canReach = (total: number) => canHave(total - length, formulas.always);

  const canHold = (atom: Atom) => {
    if (atom.kind === 'contains') {
      const capped = failing.some(
        (other) => other.kind === 'contains' && other.item === atom.item && other.count <= atom.count,
      );
      return !capped && canHave(atom.count, atom.item);
    }
    return (
      atom.kind !== 'unique' || least - uniform < 2 || countValues(solver, itemAt(uniform), least) >= least - uniform
    );
  };
  const canFail = (atom: Atom) => {
    if (atom.kind === 'unique') return canReach(Math.max(2, length + 1));
    if (!isArrayAtom(atom)) return true;
    if (least < atom.min || (atom.max < most && canReach(atom.max + 1))) return true;
    for (let index = length; index <= uniform && canReach(index + 1); index++) {
      const broken = formulas.not(itemOf(atom, index, formulas.never));
      if (solver.isSatisfiable(formulas.and([itemAt(index), broken]))) return true;
    }
    return false;
  };
  return least <= most && canReach(least) && holding.every(canHold) && failing.every(canFail);
}

/** How many values a formula has, counted no further than `cap`. Arrays and objects are taken to be without number. */
function countValues(solver: Solver, formula: Formula, cap: number): number {
  const { terms, scalars } = solver.workspace;
  if (solver.allows(formula, ARRAY) || solver.allows(formula, OBJECT)) return cap;
  const literals = [NULL, TRUE, FALSE].filter((type) => solver.allows(formula, type)).length;
  return literals + countWords(terms, solver.strings(formula), cap) + countWords(terms, scalars.numbers(formula), cap);
}
