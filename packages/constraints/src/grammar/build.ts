import { type Grammar, TenonError, type ValueGrammar, type Warning } from '@tenon/core';
import { RAW } from '../automata/speller.ts';
import { PatternError } from '../regular/patterns.ts';
import type { Term } from '../regular/terms.ts';
import type { Compiled } from '../values/compile-value.ts';
import type { Workspace } from '../workspace.ts';
import { parseGbnf } from './gbnf.ts';
import { invalid } from './invalid.ts';
import { choice, EMPTY, NOTHING, type Node, prepend, type Rule, repeat } from './nodes.ts';
import { findEndless } from './productive.ts';
import { readStructuralTag } from './structural-tag.ts';

/** Past this many rules inside each other, a rule's body is built later, so that long chains need no stack. */
const MAX_NESTED_RULES = 40;
/** Text that may be a special token, or that is long, stays a terminal of its own. */
const UNFOLDABLE = /.{65}|[<[].+[>\]]/s;

interface Scope {
  rules: Readonly<Record<string, Grammar>>;
  built: Map<string, Node>;
  outer: Scope | undefined;
}

/** Turns one grammar into nodes. Regular parts are folded into single terminals, whose masks are cheap. */
export class GrammarBuilder {
  readonly #workspace: Workspace;
  readonly #compileValue: (grammar: ValueGrammar) => Compiled;
  readonly #warnings = new Map<string, Warning>();
  readonly #rules: Rule[] = [];
  readonly #postponed: (() => void)[] = [];
  #nestedRules = 0;

  constructor(workspace: Workspace, compileValue: (grammar: ValueGrammar) => Compiled) {
    this.#workspace = workspace;
    this.#compileValue = compileValue;
  }

  build(grammar: Grammar): Compiled {
    const root = this.#node(grammar, undefined, 0);
    for (const finish of this.#postponed) finish();
    if (root === NOTHING) throw invalid('No text fits the grammar.');
    const endless = findEndless(this.#workspace.budget, this.#rules);
    if (endless)
      throw invalid(`The rule "${endless.name}" can never end.`, 'Give it an alternative that does not recur.');
    return { root, warnings: [...this.#warnings.values()] };
  }

  #node(grammar: Grammar, scope: Scope | undefined, depth: number): Node {
    const { budget, terminals, terms } = this.#workspace;
    budget.check('depth', depth, 'A grammar');
    budget.spend(5);
    const inner = (part: Grammar) => this.#node(part, scope, depth + 1);
    switch (grammar.type) {
      case 'literal':
        return terminals.framing(grammar.text);
      case 'marker':
        return terminals.marker(grammar.text);
      case 'regex':
        return terminals.regular(this.#pattern(grammar.pattern));
      case 'sequence':
        return this.#sequence(grammar.items.map(inner));
      case 'choice':
        return this.#choice(grammar.options.map(inner));
      case 'repeat':
        return this.#repeat(inner(grammar.item), grammar.min, grammar.max ?? Infinity);
      case 'rules':
        return this.#node(grammar.root, { rules: grammar.rules, built: new Map(), outer: scope }, depth + 1);
      case 'ref':
        return this.#rule(grammar.name, scope);
      case 'text': {
        // A trigger may list the name of every tool.
        const trigger = terms.or(grammar.triggers.map((pattern) => this.#pattern(pattern, 'size')));
        if (trigger.nullable) throw invalid('A trigger matches the empty text.');
        const barredStart =
          grammar.barredStart === undefined ? terms.nothing : this.#pattern(grammar.barredStart, 'size');
        if (barredStart.nullable) throw invalid('A barred start matches the empty text.');
        const [fences, mustFire] = [grammar.fences === true, grammar.next !== undefined];
        const text = terminals.text({ kind: 'text', trigger, barredStart, fences, mustFire });
        return grammar.next ? prepend(inner(grammar.next), text) : text;
      }
      case 'value': {
        const { root, warnings } = this.#compileValue(grammar);
        for (const warning of warnings) this.#warnings.set(warning.message, warning);
        return root;
      }
      case 'gbnf':
        return this.#node(parseGbnf(grammar.source, budget), undefined, 0);
      case 'structural-tag':
        return this.#node(readStructuralTag(grammar.tag, budget), undefined, 0);
      default:
        throw invalid(`${JSON.stringify(Reflect.get(grammar, 'type'))} is not a type of grammar.`);
    }
  }

  #pattern(pattern: string, limit?: 'size'): Term {
    try {
      return this.#workspace.patterns.whole(pattern, limit);
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      const subject = `The regular expression /${pattern.length > 80 ? `${pattern.slice(0, 80)}…` : pattern}/`;
      if (error.malformed) throw invalid(`${subject} is malformed: ${error.message}.`, "Use JavaScript's syntax.");
      throw new TenonError('unenforceable', `${subject} cannot be enforced: ${error.message}.`);
    }
  }

  #rule(name: string, from: Scope | undefined): Node {
    let scope = from;
    while (scope && !Object.hasOwn(scope.rules, name)) scope = scope.outer;
    const definition = scope?.rules[name];
    if (!scope || !definition) throw invalid(`The grammar has no rule "${name}".`);
    const known = scope.built.get(name);
    if (known) return known;
    const rule: Rule = { kind: 'rule', name, body: NOTHING };
    scope.built.set(name, rule);
    const finish = () => {
      this.#nestedRules++;
      rule.body = this.#node(definition, scope, 0);
      this.#nestedRules--;
    };
    if (this.#nestedRules < MAX_NESTED_RULES) {
      finish();
      if (rule.body.kind === 'terminal' || rule.body === EMPTY || rule.body === NOTHING) {
        scope.built.set(name, rule.body);
        return rule.body;
      }
    } else this.#postponed.push(finish);
    this.#rules.push(rule);
    return rule;
  }

  #sequence(items: readonly Node[]): Node {
    const { terms, terminals } = this.#workspace;
    let [tail, run]: [Node, Node[]] = [EMPTY, []];
    const endRun = () => {
      const folded = run.length > 1 && this.#termsOf(run);
      const parts = folded ? [terminals.regular(folded.reduce((rest, term) => terms.concat(term, rest)))] : run;
      [tail, run] = [parts.reduce(prepend, tail), []];
    };
    for (const item of items.toReversed()) {
      if (isFoldable(item)) run.push(item);
      else {
        endRun();
        tail = prepend(tail, item);
      }
    }
    endRun();
    return tail;
  }

  #choice(options: readonly Node[]): Node {
    const { terms, terminals } = this.#workspace;
    const foldable = options.filter(isFoldable);
    if (foldable.length < 2) return choice(options);
    return choice([
      terminals.regular(terms.or(this.#termsOf(foldable))),
      ...options.filter((option) => !isFoldable(option)),
    ]);
  }

  #repeat(item: Node, min: number, max: number): Node {
    if (!Number.isInteger(min) || min < 0 || !(Number.isInteger(max) || max === Infinity) || max < min) {
      throw invalid(`A part cannot be repeated from ${min} to ${max} times.`);
    }
    const { terms, terminals } = this.#workspace;
    const [term] = isFoldable(item) ? this.#termsOf([item]) : [];
    return term ? terminals.regular(terms.repeat(term, min, max)) : repeat(item, min, max);
  }

  #termsOf(foldable: readonly Node[]): Term[] {
    const { terms } = this.#workspace;
    return foldable.map((node) => {
      const source = node.kind === 'terminal' ? node.source : undefined;
      return source?.kind === 'regular' ? source.term : terms.literal(source?.kind === 'literal' ? source.text : '');
    });
  }
}

const isRegular = (node: Node) =>
  node.kind === 'terminal' && node.source.kind === 'regular' && node.source.spelling === RAW;

const isFoldable = (node: Node) =>
  node === EMPTY ||
  isRegular(node) ||
  (node.kind === 'terminal' && node.source.kind === 'literal' && !UNFOLDABLE.test(node.source.text));
