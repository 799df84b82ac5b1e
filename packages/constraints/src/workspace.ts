import { Transitions } from './automata/transitions.ts';
import { Terminals } from './grammar/terminals.ts';
import { Budget, type ConstraintLimits } from './limits.ts';
import { Patterns } from './regular/patterns.ts';
import { Terms } from './regular/terms.ts';
import { Formulas } from './schema/formulas.ts';
import { Scalars } from './schema/scalars.ts';

/** The factories whose products grammars share. All that they have made is dropped together when it grows too large. */
export class Workspace {
  readonly budget: Budget;
  readonly terms: Terms;
  readonly patterns: Patterns;
  readonly formulas: Formulas;
  readonly scalars: Scalars;
  readonly transitions: Transitions;
  readonly terminals: Terminals;

  constructor(limits: ConstraintLimits) {
    this.budget = new Budget(limits);
    this.terms = new Terms(this.budget);
    this.patterns = new Patterns(this.terms);
    this.formulas = new Formulas(this.budget);
    this.scalars = new Scalars(this.terms, this.patterns, this.formulas);
    this.transitions = new Transitions(this.budget);
    this.terminals = new Terminals(this.terms, this.transitions);
  }
}
