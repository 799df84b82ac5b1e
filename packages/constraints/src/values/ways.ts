import type { Budget } from '../limits.ts';
import type { Atom, Formula } from '../schema/formulas.ts';

/** After this many wrong turns, a search gives up and looks at each choice on its own. */
const MAX_WRONG_TURNS = 200;

/** Whether the atoms that must hold, and those that must fail, can do so together. */
type Test = (holding: Atom[], failing: Atom[]) => boolean;

/** Whether some way through the choices of `facts` is consistent. Where there are too many ways, it may wrongly say yes. */
export function hasWay(budget: Budget, facts: Formula, isConsistent: Test): boolean {
  let wrongTurns = 0;

  function passes(leaves: readonly Formula[]): boolean {
    budget.spend(leaves.length);
    const [holding, failing]: [Atom[], Atom[]] = [[], []];
    for (const { atom, negated } of leaves) if (atom) (negated ? failing : holding).push(atom);
    return !failing.some((atom) => holding.includes(atom)) && isConsistent(holding, failing);
  }

  function search(option: Formula, given: readonly Formula[], later: readonly Formula[], alone: boolean): boolean {
    const leaves = [...given, ...option.conjuncts.filter(({ atom }) => atom)];
    if (leaves.length > given.length && !passes(leaves)) {
      wrongTurns++;
      return false;
    }
    const choices = [...option.conjuncts.filter(({ atom }) => !atom), ...later];
    if (alone) return choices.every(({ items }) => items.some((item) => search(item, leaves, [], true)));
    const [choice, ...rest] = choices;
    return choice?.items.some((item) => wrongTurns <= MAX_WRONG_TURNS && search(item, leaves, rest, false)) ?? true;
  }

  return search(facts, [], [], false) || (wrongTurns > MAX_WRONG_TURNS && search(facts, [], [], true));
}
