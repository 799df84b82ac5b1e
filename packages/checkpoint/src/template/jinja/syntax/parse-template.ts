import { Fault } from '../fault.ts';
import { tokenize } from './lexer.ts';
import { parseExpression, parseFilter, parseOr, parseTuple } from './parse-expression.ts';
import { TokenStream } from './token-stream.ts';
import type { Applied, Expression, Macro, Statement, StatementKind, Target } from './tree.ts';

/** Parses Jinja text. A chat template stands alone, so the tags that load others are unknown. */
export function parseTemplate(source: string): Statement[] {
  const tokens = new TokenStream(tokenize(source));
  return parseStatements(tokens, []);
}

/** Stops after the `{%` of the first tag that is one of `enders`, or with none at the end. */
function parseStatements(tokens: TokenStream, enders: string[]): Statement[] {
  const statements: Statement[] = [];
  for (;;) {
    const { kind, text, line } = tokens.next();
    if (kind === 'end') {
      if (enders.length === 0) return statements;
      throw tokens.unexpected(`{% ${enders.at(-1)} %}`);
    }
    if (kind === 'text') statements.push({ type: 'print', value: { type: 'constant', value: text }, line });
    else if (enders.some((ender) => text === '{%' && tokens.sees(ender))) return statements;
    else {
      statements.push({ ...(text === '{{' ? { type: 'print', value: parseTuple(tokens) } : parseTag(tokens)), line });
      tokens.expect(text === '{{' ? '}}' : '%}');
    }
  }
}

/** From the end of a block's opening tag to the `{%` of its next. */
function parseBranch(tokens: TokenStream, ...enders: string[]): Statement[] {
  tokens.take(':');
  tokens.expect('%}');
  return tokens.nested(() => parseStatements(tokens, enders));
}

function parseBody(tokens: TokenStream, ender: string): Statement[] {
  const body = parseBranch(tokens, ender);
  tokens.expect(ender);
  return body;
}

function parseTag(tokens: TokenStream): StatementKind {
  const { line } = tokens.peek();
  const tag = tokens.name();
  switch (tag) {
    case 'if': {
      const branches = [];
      do branches.push({ test: parseTuple(tokens, parseOr), body: parseBranch(tokens, 'elif', 'else', 'endif') });
      while (tokens.take('elif'));
      return { type: 'if', branches, otherwise: parseElse(tokens, 'endif') };
    }
    case 'for': {
      const target = parseTarget(tokens);
      tokens.expect('in');
      const items = parseTuple(tokens, parseOr);
      const test = tokens.take('if') ? parseExpression(tokens) : undefined;
      tokens.take('recursive');
      const body = parseBranch(tokens, 'else', 'endfor');
      return { type: 'for', target, items, test, body, otherwise: parseElse(tokens, 'endfor') };
    }
    case 'set': {
      const target = parseTarget(tokens);
      if (tokens.take('=')) return { type: 'set', target, value: parseTuple(tokens) };
      return { type: 'capture', target, filters: parseFilters(tokens), body: parseBody(tokens, 'endset') };
    }
    case 'filter': {
      const filters = [parseFilter(tokens), ...parseFilters(tokens)];
      return { type: 'capture', target: undefined, filters, body: parseBody(tokens, 'endfilter') };
    }
    // transformers' mark around what the assistant wrote. It matters only to training.
    case 'generation':
      return { type: 'with', assignments: [], body: parseBody(tokens, 'endgeneration') };
    case 'with': {
      const assignments: [Target, Expression][] = [];
      for (; !tokens.sees('%}'); tokens.take(',')) {
        const target = parseTarget(tokens);
        tokens.expect('=');
        assignments.push([target, parseExpression(tokens)]);
      }
      return { type: 'with', assignments, body: parseBody(tokens, 'endwith') };
    }
    case 'macro':
      return {
        type: 'macro',
        name: tokens.name(),
        parameters: parseParameters(tokens),
        body: parseBody(tokens, 'endmacro'),
      };
    case 'call': {
      const parameters = tokens.sees('(') ? parseParameters(tokens) : [];
      const call = parseExpression(tokens);
      if (call.type !== 'call') throw new Fault('a call block needs a call', line);
      return { type: 'call', call, parameters, body: parseBody(tokens, 'endcall') };
    }
    case 'break':
    case 'continue':
      return { type: tag };
    default:
      throw new Fault(`the tag "${tag}" is unknown or out of place`, line);
  }
}

function parseElse(tokens: TokenStream, ender: string): Statement[] {
  if (tokens.take('else')) return parseBody(tokens, ender);
  tokens.expect(ender);
  return [];
}

function parseFilters(tokens: TokenStream): Applied[] {
  const filters: Applied[] = [];
  while (tokens.take('|')) filters.push(parseFilter(tokens));
  return filters;
}

function parseParameters(tokens: TokenStream): Macro['parameters'] {
  tokens.expect('(');
  return tokens.listUntil(')', () => ({
    name: tokens.name(),
    fallback: tokens.take('=') ? parseExpression(tokens) : undefined,
  }));
}

function parseTarget(tokens: TokenStream): Target {
  const single = (): Target => {
    if (tokens.take('(')) return tokens.nested(() => tokens.listUntil(')', single));
    const name = tokens.name();
    return tokens.take('.') ? { name, attribute: tokens.name() } : { name };
  };
  const first = single();
  if (!tokens.sees(',')) return first;
  const targets = [first];
  while (tokens.take(',')) targets.push(single());
  return targets;
}
