import { ANY_CHAR, type CharSet, CODE_POINTS, rangesOf, subtract } from '../regular/char-set.ts';

/** llama.cpp refuses counts in the thousands, so larger ones are made of blocks. */
const MAX_COUNT = 500;
/** Longer expressions become rules, so that a part that is used twice is not spelled twice. */
const MAX_INLINE = 100;

function escaped(point: number): string {
  const hex = point.toString(16).toUpperCase();
  return point > 0xffff ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`;
}

const NAMED = new Map(Object.entries({ '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\', '"': '\\"' }));

export function literalOf(text: string): string {
  return `"${text.replace(/["\\\p{Cc}]/gu, (sign) => NAMED.get(sign) ?? escaped(sign.charCodeAt(0)))}"`;
}

export function classOf(set: CharSet): string {
  const [first = 0, second] = set;
  if (set.length === 2 && second === first + 1) return literalOf(String.fromCodePoint(first));
  const missing = subtract(ANY_CHAR, set);
  const negated = missing.length > 0 && (missing.at(-1) ?? CODE_POINTS) <= 0x80;
  const sign = (point: number) =>
    /[\w ]/.test(String.fromCodePoint(point)) ? String.fromCodePoint(point) : escaped(point);
  const ranges = rangesOf(negated ? missing : set).map(([from, to]) =>
    to === from + 1 ? sign(from) : `${sign(from)}-${sign(to - 1)}`,
  );
  return `[${negated ? '^' : ''}${ranges.join('')}]`;
}

export const either = (options: readonly string[]): string =>
  options.length === 1 ? options.join('') : `(${options.join(' | ')})`;

/** The rules of a GBNF grammar being written. An expression is safe inside a sequence. */
export class Rules {
  readonly #bodies = new Map<string, string>([['root', '']]);
  readonly #names = new Map<string, string>();

  /** A new name, for a rule whose body comes later. */
  reserve(): string {
    const name = `r${this.#bodies.size}`;
    this.#bodies.set(name, '');
    return name;
  }

  define(name: string, body: string): void {
    this.#bodies.set(name, body);
  }

  /** The name of a rule with this body. */
  name(body: string): string {
    const name = /^r\d+$/.test(body) ? body : (this.#names.get(body) ?? this.reserve());
    if (name !== body) this.define(name, body);
    this.#names.set(body, name);
    return name;
  }

  shorten(expression: string): string {
    return expression.length > MAX_INLINE ? this.name(expression) : expression;
  }

  repeat(expression: string, min: number, max: number): string {
    if (max === 0) return '""';
    const item = /^\[[^\]]*\]$/.test(expression) ? expression : this.name(expression);
    if (min <= MAX_COUNT && max === Infinity) return min > 1 ? `${item}{${min},}` : item + (min === 0 ? '*' : '+');
    if (max <= MAX_COUNT) return min === max ? `${item}{${min}}` : max === 1 ? `${item}?` : `${item}{${min},${max}}`;
    const block = `${item}{${MAX_COUNT}}`;
    const count = min > 0 ? min : max;
    const [blocks, left] = [Math.floor(count / MAX_COUNT), count % MAX_COUNT];
    const whole = this.repeat(block, blocks, blocks);
    if (min > 0) return `${whole} ${this.repeat(item, left, left)} ${this.repeat(item, 0, max - min)}`;
    const fewer = `${this.repeat(block, 0, blocks - 1)} ${this.repeat(item, 0, MAX_COUNT - 1)}`;
    return either([fewer, `${whole} ${this.repeat(item, 0, left)}`]);
  }

  toString(): string {
    return Array.from(this.#bodies, ([name, body]) => `${name} ::= ${body}\n`).join('');
  }
}
