import { type MemberSyntax, TenonError, type ValueSyntax } from '@tenon/core';
import { isObject } from '@tenon/core/internal';

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^\s"{}[\],:]+/g;

const TYPES = new Map(
  Object.entries({ '{': 'object', '[': 'array', true: 'boolean', false: 'boolean', null: 'null' } as const),
);

/** The error of a writer or a grammar for what a format cannot express. */
export function inexpressible(what: string, text: string): TenonError {
  return new TenonError(
    'unsupported',
    `This model's call format cannot express the ${what} ${JSON.stringify(text.slice(0, 80))}.`,
  );
}

/** Respells the text of a JSON object in a syntax, with every digit kept. Throws `unsupported` where it cannot. */
export function writeArguments(json: string, syntax: ValueSyntax = {}): string {
  if (!isObjectText(json)) throw inexpressible('arguments', json);
  const tokens = json.match(TOKEN) ?? [];
  const { members } = syntax;
  if (!members) return spell(tokens, syntax);
  return splitMembers(tokens)
    .map(([key = '', , ...value]) => spellMember(JSON.parse(key), value, members, syntax))
    .join(members.separator);
}

function isObjectText(json: string): boolean {
  try {
    return isObject(JSON.parse(json));
  } catch {
    return false;
  }
}

function splitMembers(tokens: readonly string[]): string[][] {
  const members: string[][] = [];
  let depth = 0;
  for (const token of tokens.slice(1, -1)) {
    if (members.length === 0 || (depth === 0 && token === ',')) members.push([]);
    if (token === '{' || token === '[') depth++;
    if (depth > 0 || token !== ',') members.at(-1)?.push(token);
    if (token === '}' || token === ']') depth--;
  }
  return members;
}

function spellMember(key: string, value: readonly string[], members: MemberSyntax, syntax: ValueSyntax): string {
  const { before, after, keyPattern, rawStrings, literals = syntax.literals } = members;
  if (!new RegExp(`^(?:${keyPattern})$`).test(key)) throw inexpressible('key', key);
  const [first = ''] = value;
  const between = members.betweenByType?.[TYPES.get(first) ?? 'number'] ?? members.between;
  if (!rawStrings || !first.startsWith('"')) {
    return before + key + between + spell(value, value.length === 1 ? { ...syntax, literals } : syntax) + after;
  }
  const text: string = JSON.parse(first);
  if (rawStrings.excludes.some((excluded) => text.includes(excluded))) throw inexpressible('string', text);
  const { wrapper } = rawStrings;
  const written = wrapper && /[<&\n]/.test(text) ? wrapper.opener + text + wrapper.closer : text;
  return before + key + (rawStrings.between ?? members.between) + written + after;
}

function spell(tokens: readonly string[], syntax: ValueSyntax): string {
  return tokens
    .map((token, index) => {
      if (token === ',' || token === ':') return syntax.whitespace === 'none' ? token : `${token} `;
      if (token === 'true' || token === 'false' || token === 'null') return syntax.literals?.[token][0] ?? token;
      if (!token.startsWith('"')) return token;
      const text: string = JSON.parse(token);
      return tokens[index + 1] === ':' && canBeBare(text, syntax) ? text : spellString(text, syntax);
    })
    .join('');
}

function canBeBare(key: string, { bareKeys, markers = [] }: ValueSyntax): boolean {
  return bareKeys === true && !/^$|^\s|\s$|["':,{}[\]]/.test(key) && !markers.some((marker) => key.includes(marker));
}

function spellString(text: string, { stringDelimiter }: ValueSyntax): string {
  if (!stringDelimiter) return JSON.stringify(text);
  if ((text + stringDelimiter).indexOf(stringDelimiter) < text.length) throw inexpressible('string', text);
  return stringDelimiter + text + stringDelimiter;
}
