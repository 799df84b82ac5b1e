import { getAttribute, getItem, getSlice } from './builtins/access.ts';
import { runFilter } from './builtins/filters.ts';
import { runTest } from './builtins/tests.ts';
import { Fault } from './fault.ts';
import { Loop } from './loop.ts';
import { calculate } from './python/arithmetic.ts';
import { Call } from './python/call.ts';
import { compare, keyOf } from './python/compare.ts';
import { toText } from './python/print.ts';
import { escapeHtml } from './python/text.ts';
import { type Dict, isTrue, itemsOf, Tuple, typeName, type Value } from './python/values.ts';
import type { Scope } from './scope.ts';
import type { ArgumentList, CallExpression, Expression } from './syntax/tree.ts';

/** An expression's value. */
export function evaluate(node: Expression, scope: Scope): Value {
  const { budget } = scope;
  budget.spend(1);
  switch (node.type) {
    case 'constant':
      return node.value;
    case 'name':
      return scope.get(node.name);
    case 'attribute':
      return getAttribute(evaluateDefined(node.subject, scope), node.name);
    case 'item':
      return getItem(evaluateDefined(node.subject, scope), evaluate(node.key, scope), budget);
    case 'slice': {
      const bounds = node.bounds.map((bound) => bound && evaluate(bound, scope));
      return getSlice(evaluateDefined(node.subject, scope), new Call(budget, bounds));
    }
    case 'list':
      return node.items.map((item) => evaluate(item, scope));
    case 'tuple':
      return Tuple.from(node.items, (item) => evaluate(item, scope));
    case 'dict':
      return new Map(node.entries.map(([key, value]) => [keyOf(evaluate(key, scope), budget), evaluate(value, scope)]));
    case 'call':
      return evaluateCall(node, scope);
    case 'filter':
      return runFilter(node.name, evaluate(node.subject, scope), evaluateArguments(node.arguments, scope));
    case 'test':
      return runTest(node.name, evaluate(node.subject, scope), evaluateArguments(node.arguments, scope));
    case 'unary':
      if (node.operator === 'not') return !isTrue(evaluate(node.operand, scope));
      return calculate(node.operator, 0n, evaluateDefined(node.operand, scope), budget);
    case 'binary':
      return evaluateBinary(node, scope);
    case 'compare': {
      let left = evaluate(node.first, scope);
      for (const { operator, operand } of node.rest) {
        const right = evaluate(operand, scope);
        if (!compare(operator, left, right, budget)) return false;
        left = right;
      }
      return true;
    }
    case 'conditional':
      return isTrue(evaluate(node.test, scope)) ? evaluate(node.yes, scope) : node.no && evaluate(node.no, scope);
  }
}

/** Makes a call, with `named` among its arguments. */
export function evaluateCall(node: CallExpression, scope: Scope, named?: Dict): Value {
  const callee = evaluate(node.callee, scope);
  const callable = callee instanceof Loop ? callee.recurse : callee;
  if (typeof callable === 'function') return callable(evaluateArguments(node.arguments, scope, named));
  throw new Fault(`${describe(node.callee)} cannot be called: it is ${typeName(callee)}`);
}

/** The values of a list of arguments. */
export function evaluateArguments(list: ArgumentList, scope: Scope, given?: Dict): Call {
  const { budget } = scope;
  let positional: Value[] = [];
  let named = given;
  for (const { name, value: node } of list) {
    const value = evaluate(node, scope);
    if (name === undefined) positional.push(value);
    else if (name === '*') positional = positional.concat(itemsOf(value, budget));
    else if (name !== '**') named = (named ?? new Map()).set(name, value);
    else
      named = new Map([
        ...(named ?? []),
        ...itemsOf(value, budget).map((key) => [key, getItem(value, key, budget)] as const),
      ]);
    if (name?.startsWith('*')) budget.spend(positional.length + (named?.size ?? 0));
  }
  return new Call(budget, positional, named);
}

function evaluateBinary({ operator, left, right }: Extract<Expression, { type: 'binary' }>, scope: Scope): Value {
  const { budget } = scope;
  if (operator === 'and' || operator === 'or') {
    const first = evaluate(left, scope);
    return isTrue(first) === (operator === 'and') ? evaluate(right, scope) : first;
  }
  if (operator === '~')
    return budget.concat(toText(evaluate(left, scope), budget), toText(evaluate(right, scope), budget));
  const [first, second] = [evaluateDefined(left, scope), evaluateDefined(right, scope)];
  if (operator !== '+' || typeof first !== 'string' || typeof second !== 'string' || left.markup === right.markup) {
    return calculate(operator, first, second, budget);
  }
  budget.spend((left.markup ? second : first).length);
  return left.markup ? budget.concat(first, escapeHtml(second)) : budget.concat(escapeHtml(first), second);
}

function evaluateDefined(node: Expression, scope: Scope): Value {
  const value = evaluate(node, scope);
  if (value === undefined) throw new Fault(`${describe(node)} is undefined`);
  return value;
}

function describe(node: Expression): string {
  if (node.type === 'name') return node.name;
  if (node.type === 'attribute') return `${describe(node.subject)}.${node.name}`;
  if (node.type === 'item') return `${describe(node.subject)}[${describe(node.key)}]`;
  return node.type === 'constant' ? String(node.value) : '(…)';
}
