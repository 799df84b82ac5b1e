import type { Value } from '../python/values.ts';
import type { TokenStream } from './token-stream.ts';
import type { Applied, ArgumentList, Expression } from './tree.ts';

const CONSTANTS = new Map<string, Value>(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);
/** From the loosest to the tightest. Unlike Python's, Jinja's `**` groups from the left. */
const ARITHMETIC = [['+', '-'], ['~'], ['*', '/', '//', '%'], ['**']];

/** An expression, or several with commas between them as a tuple. */
export function parseTuple(tokens: TokenStream, item = parseExpression): Expression {
  const first = item(tokens);
  if (!tokens.sees(',')) return first;
  const items = [first];
  while (tokens.take(',') && !tokens.sees(')') && tokens.peek().kind !== 'close') items.push(item(tokens));
  return { type: 'tuple', items };
}

/** One expression. */
export function parseExpression(tokens: TokenStream): Expression {
  return tokens.nested(() => {
    let result = parseOr(tokens);
    while (tokens.take('if')) {
      const test = parseOr(tokens);
      result = {
        type: 'conditional',
        test,
        yes: result,
        no: tokens.take('else') ? parseExpression(tokens) : undefined,
      };
    }
    return result;
  });
}

/** An expression that ends before an `if`. */
export function parseOr(tokens: TokenStream): Expression {
  return parseChain(tokens, ['or'], () => parseChain(tokens, ['and'], () => parseNot(tokens)));
}

/** A filter's name and arguments. */
export function parseFilter(tokens: TokenStream): Applied {
  return { name: tokens.name(), arguments: tokens.take('(') ? parseArguments(tokens) : [] };
}

function parseChain(tokens: TokenStream, operators: string[], operand: () => Expression): Expression {
  let left = operand();
  for (let operator = tokens.take(...operators); operator; operator = tokens.take(...operators)) {
    const right = operand();
    left = {
      type: 'binary',
      operator,
      left,
      right,
      markup: operator === '+' ? (left.markup ?? right.markup) : undefined,
    };
  }
  return left;
}

function parseNot(tokens: TokenStream): Expression {
  if (tokens.take('not')) return { type: 'unary', operator: 'not', operand: tokens.nested(() => parseNot(tokens)) };
  const comparison = () =>
    tokens.sees('not') && tokens.sees('in', 1)
      ? `${tokens.next().text} ${tokens.next().text}`
      : tokens.take('==', '!=', '<', '<=', '>', '>=', 'in');
  const first = parseArithmetic(tokens, 0);
  const rest = [];
  for (let operator = comparison(); operator; operator = comparison()) {
    rest.push({ operator, operand: parseArithmetic(tokens, 0) });
  }
  return rest.length > 0 ? { type: 'compare', first, rest } : first;
}

function parseArithmetic(tokens: TokenStream, level: number): Expression {
  const operators = ARITHMETIC[level];
  if (operators) return parseChain(tokens, operators, () => parseArithmetic(tokens, level + 1));
  for (let subject = parseSigned(tokens); ; ) {
    if (tokens.take('|')) subject = filtered(subject, parseFilter(tokens));
    else if (tokens.take('is')) subject = parseTest(tokens, subject);
    else if (tokens.take('(')) subject = { type: 'call', callee: subject, arguments: parseArguments(tokens) };
    else return subject;
  }
}

function filtered(subject: Expression, filter: Applied): Expression {
  return { type: 'filter', subject, ...filter, markup: ['safe', 'escape', 'e'].includes(filter.name) || undefined };
}

function parseSigned(tokens: TokenStream): Expression {
  const operator = tokens.take('-', '+');
  return operator
    ? { type: 'unary', operator, operand: tokens.nested(() => parseSigned(tokens)) }
    : parsePostfix(tokens);
}

function parseTest(tokens: TokenStream, subject: Expression): Expression {
  const negated = tokens.take('not');
  const test: Expression = { type: 'test', subject, name: tokens.name(), arguments: [] };
  const startsValue =
    ['name', 'string', 'integer', 'float'].includes(tokens.peek().kind) || tokens.sees('[') || tokens.sees('{');
  if (tokens.take('(')) test.arguments = parseArguments(tokens);
  else if (startsValue && !['else', 'or', 'and', 'if'].some((word) => tokens.sees(word))) {
    test.arguments = [{ name: undefined, value: parsePostfix(tokens) }];
  }
  return negated ? { type: 'unary', operator: 'not', operand: test } : test;
}

function parsePostfix(tokens: TokenStream): Expression {
  for (let subject = parsePrimary(tokens); ; ) {
    if (tokens.take('(')) subject = { type: 'call', callee: subject, arguments: parseArguments(tokens) };
    else if (tokens.take('[')) subject = parseSubscript(tokens, subject);
    else if (!tokens.take('.')) return subject;
    else if (tokens.peek().kind === 'integer') subject = { type: 'item', subject, key: parsePrimary(tokens) };
    else subject = { type: 'attribute', subject, name: tokens.name() };
  }
}

function parseSubscript(tokens: TokenStream, subject: Expression): Expression {
  const bounds = [];
  do bounds.push(tokens.sees(':') || tokens.sees(']') ? undefined : parseExpression(tokens));
  while (bounds.length < 3 && tokens.take(':'));
  const [key] = bounds;
  if (bounds.length === 1 && !key) throw tokens.unexpected('an index');
  tokens.expect(']');
  return key && bounds.length === 1 ? { type: 'item', subject, key } : { type: 'slice', subject, bounds };
}

function parseArguments(tokens: TokenStream): ArgumentList {
  return tokens.listUntil(')', () => {
    if (!tokens.sees('=', 1)) return { name: tokens.take('*', '**'), value: parseExpression(tokens) };
    const name = tokens.name();
    tokens.expect('=');
    return { name, value: parseExpression(tokens) };
  });
}

function parsePrimary(tokens: TokenStream): Expression {
  if (tokens.take('[')) return { type: 'list', items: tokens.listUntil(']', () => parseExpression(tokens)) };
  if (tokens.take('{')) return { type: 'dict', entries: tokens.listUntil('}', () => parseEntry(tokens)) };
  if (tokens.take('(')) {
    const inner: Expression = tokens.sees(')') ? { type: 'tuple', items: [] } : parseTuple(tokens);
    tokens.expect(')');
    return inner;
  }
  switch (tokens.peek().kind) {
    case 'name': {
      const name = tokens.name();
      return CONSTANTS.has(name) ? { type: 'constant', value: CONSTANTS.get(name) } : { type: 'name', name };
    }
    case 'string': {
      let value = '';
      while (tokens.peek().kind === 'string') value += tokens.next().text;
      return { type: 'constant', value };
    }
    case 'integer':
      return { type: 'constant', value: BigInt(tokens.next().text.replaceAll('_', '')) };
    case 'float':
      return { type: 'constant', value: Number(tokens.next().text.replaceAll('_', '')) };
    default:
      throw tokens.unexpected('an expression');
  }
}

function parseEntry(tokens: TokenStream): [Expression, Expression] {
  const key = parseExpression(tokens);
  tokens.expect(':');
  return [key, parseExpression(tokens)];
}
