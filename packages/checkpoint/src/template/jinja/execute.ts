import { runFilter } from './builtins/filters.ts';
import { evaluate, evaluateArguments, evaluateCall } from './evaluate.ts';
import { Fault } from './fault.ts';
import { Loop } from './loop.ts';
import { toText } from './python/print.ts';
import { type Callable, isTrue, itemsOf, Tuple, type Value } from './python/values.ts';
import type { Scope } from './scope.ts';
import type { ForStatement, Macro, Statement } from './syntax/tree.ts';

/** How deep macros may call each other. */
export const MAX_CALL_DEPTH = 100;

/** What leaves a block early. Whatever it has printed stays. */
type Jump = 'break' | 'continue' | undefined;

/** Runs statements and gathers what they print. */
export class Printer {
  #output = '';
  #depth = 0;

  /** What the statements print. */
  render(statements: readonly Statement[], scope: Scope): string {
    return this.#capture(() => this.#run(statements, scope));
  }

  #capture(print: () => void): string {
    if (this.#depth++ > MAX_CALL_DEPTH) throw new Fault(`it recurses deeper than ${MAX_CALL_DEPTH} calls`);
    const outer = this.#output;
    this.#output = '';
    print();
    const captured = this.#output;
    this.#output = outer;
    this.#depth--;
    return captured;
  }

  #run(statements: readonly Statement[], scope: Scope): Jump {
    for (const statement of statements) {
      try {
        const jump = this.#execute(statement, scope);
        if (jump) return jump;
      } catch (error) {
        if (error instanceof Fault) error.line ??= statement.line;
        throw error;
      }
    }
    return undefined;
  }

  #execute(statement: Statement, scope: Scope): Jump {
    scope.budget.spend(1);
    switch (statement.type) {
      case 'print':
        this.#print(evaluate(statement.value, scope), scope);
        break;
      case 'if': {
        const branch = statement.branches.find(({ test }) => isTrue(evaluate(test, scope)));
        return this.#run(branch?.body ?? statement.otherwise, scope);
      }
      case 'for':
        return this.#loop(statement, evaluate(statement.items, scope), scope, 0);
      case 'set':
        scope.assign(statement.target, evaluate(statement.value, scope));
        break;
      case 'capture': {
        const value = statement.filters.reduce<Value>(
          (subject, filter) => runFilter(filter.name, subject, evaluateArguments(filter.arguments, scope)),
          this.render(statement.body, scope.inner()),
        );
        if (statement.target) scope.assign(statement.target, value);
        else this.#print(value, scope);
        break;
      }
      case 'with': {
        const inner = scope.inner();
        for (const [target, value] of statement.assignments) inner.assign(target, evaluate(value, scope));
        return this.#run(statement.body, inner);
      }
      case 'macro':
        scope.set(statement.name, this.#macro(statement, scope));
        break;
      case 'call':
        this.#print(evaluateCall(statement.call, scope, new Map([['caller', this.#macro(statement, scope)]])), scope);
        break;
      default:
        return statement.type;
    }
    return undefined;
  }

  #print(value: Value, { budget }: Scope): void {
    this.#output = budget.concat(this.#output, toText(value, budget));
  }

  #loop(statement: ForStatement, items: Value, scope: Scope, depth: number): Jump {
    const { target, test, body, otherwise } = statement;
    const scopeOf = (item: Value) => {
      const inner = scope.inner();
      inner.assign(target, item);
      return inner;
    };
    const loop = new Loop(
      itemsOf(items, scope.budget),
      test && ((item) => isTrue(evaluate(test, scopeOf(item)))),
      depth,
      (call) => this.#capture(() => this.#loop(statement, call.value(0, 'iterable'), scope, depth + 1)),
    );
    // Jinja runs `else` unless some turn reached the end of the body.
    let finishedOne = false;
    while (loop.advance()) {
      const inner = scopeOf(loop.item);
      inner.set('loop', loop);
      const jump = this.#run(body, inner);
      if (jump === 'break') break;
      finishedOne ||= jump === undefined;
    }
    return finishedOne ? undefined : this.#run(otherwise, scope.inner());
  }

  #macro({ parameters, body }: Macro, definedIn: Scope): Callable {
    return (call) => {
      const scope = definedIn.inner();
      const kwargs = new Map(call.named);
      scope.set('caller', kwargs.get('caller'));
      kwargs.delete('caller');
      scope.set('kwargs', kwargs);
      scope.set('varargs', Tuple.from(call.positional.slice(parameters.length)));
      parameters.forEach(({ name, fallback }, position) => {
        scope.set(name, call.has(position, name) ? call.value(position, name) : fallback && evaluate(fallback, scope));
        kwargs.delete(name);
      });
      return this.render(body, scope);
    };
  }
}
