import { Fault } from '../fault.ts';
import { strip } from '../python/text.ts';

/** `text` is the spelling, but of a string its value. An `open` is `{{` or `{%`, and a `close` is `}}` or `%}`. */
export interface Token {
  kind: 'text' | 'open' | 'close' | 'name' | 'string' | 'integer' | 'float' | 'operator' | 'end';
  text: string;
  line: number;
}

const OPENER = /(\{[{%#])([-+]?)/g;
const RAW = /\s*raw\s*(-?)%\}/y;
const END_RAW = /\{%([-+]?)\s*endraw\s*([-+]?)%\}/g;
const END_COMMENT = /([-+]?)#\}/g;
const CLOSERS: Record<string, RegExp> = { '{{': /(-?)(\}\})/y, '{%': /([-+]?)(%\})/y };
const SPACE = /\s*/y;
const WORDS: [Token['kind'], RegExp][] = [
  ['name', /[\p{ID_Start}_]\p{ID_Continue}*/uy],
  ['string', /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"/sy],
  ['float', /(?<!\.)\d[\d_]*(?:(?:\.\d[\d_]*)?e[-+]?\d+|\.\d[\d_]*)/iy],
  ['integer', /0x[\da-f_]+|0o[0-7_]+|0b[01_]+|\d[\d_]*/iy],
  ['operator', /\*\*|\/\/|[=!<>]=|[-+*/%~<>=.,:|()[\]{}]/y],
];
const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/gs;
const ESCAPED: Record<string, string> = {
  ...{ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' },
  ...{ '\n': '', '\\': '\\', "'": "'", '"': '"' },
};

/** Cuts a template into tokens, with Jinja's `trim_blocks` and `lstrip_blocks` on, as transformers has them. */
export function tokenize(template: string): Token[] {
  const source = template.replace(/\n$/, '');
  const tokens: Token[] = [];
  let position = 0;
  let line = 1;

  function peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = position;
    return pattern.exec(source);
  }

  function pass(match: RegExpExecArray | null): void {
    const end = match ? match.index + match[0].length : position;
    for (; position < end; position++) if (source[position] === '\n') line++;
  }

  function textBefore(end: number, sign: string | undefined, isBlock: boolean): void {
    let text = source.slice(position, end);
    if (sign === '-') text = strip(text, 'end');
    else if (isBlock && sign !== '+') {
      const lineStart = text.lastIndexOf('\n') + 1;
      const startsLine = lineStart > 0 || position === 0 || source[position - 1] === '\n';
      if (startsLine && strip(text.slice(lineStart)) === '') text = text.slice(0, lineStart);
    }
    if (text) tokens.push({ kind: 'text', text, line });
  }

  function spaceAfter(sign: string | undefined, isBlock: boolean): void {
    if (sign === '-') pass(peek(SPACE));
    else if (isBlock && sign !== '+') pass(peek(/\n/y));
  }

  function comment(): void {
    const end = peek(END_COMMENT);
    if (!end) throw new Fault('a comment is never closed', line);
    pass(end);
    spaceAfter(end[1], true);
  }

  function raw(start: RegExpExecArray): void {
    pass(start);
    spaceAfter(start[1], false);
    const end = peek(END_RAW);
    if (!end) throw new Fault('a raw block is never closed', line);
    textBefore(end.index, end[1], true);
    pass(end);
    spaceAfter(end[2], true);
  }

  function word(): Token {
    for (const [kind, pattern] of WORDS) {
      const match = peek(pattern);
      if (!match) continue;
      const token = { kind, text: kind === 'string' ? unquote(match[0]) : match[0], line };
      pass(match);
      return token;
    }
    const found = source[position];
    throw new Fault(found === undefined ? 'a tag is never closed' : `unexpected ${JSON.stringify(found)}`, line);
  }

  function tag(opener: string, closer: RegExp): void {
    tokens.push({ kind: 'open', text: opener, line });
    for (let braces = 0; ; ) {
      pass(peek(SPACE));
      const end = braces === 0 ? peek(closer) : null;
      if (end) {
        tokens.push({ kind: 'close', text: end[2] ?? '', line });
        pass(end);
        spaceAfter(end[1], opener === '{%');
        return;
      }
      const token = word();
      if (token.kind === 'operator') braces += Number(token.text === '{') - Number(token.text === '}');
      tokens.push(token);
    }
  }

  for (let match = peek(OPENER); match; match = peek(OPENER)) {
    const [, opener = '', sign] = match;
    textBefore(match.index, sign, opener !== '{{');
    pass(match);
    const rawStart = opener === '{%' ? peek(RAW) : null;
    const closer = CLOSERS[opener];
    if (rawStart) raw(rawStart);
    else if (closer) tag(opener, closer);
    else comment();
  }
  textBefore(source.length, undefined, false);
  return [...tokens, { kind: 'end', text: 'the end of the template', line }];
}

/** As in Python, an unknown escape keeps its backslash. */
function unquote(literal: string): string {
  return literal.slice(1, -1).replace(ESCAPE, (whole, octal, byte, unit, point, other) => {
    if (other !== undefined) return ESCAPED[other] ?? whole;
    return String.fromCodePoint(octal ? Number.parseInt(octal, 8) : Number.parseInt(byte ?? unit ?? point, 16));
  });
}
