import { BREAK, ESCAPE } from '../../../tokenizer/shield.ts';
import type { Budget } from '../budget.ts';
import { Namespace, Tuple, typeName, type Value } from './values.ts';

const SHORT_ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };
const NEEDS_ESCAPE = new RegExp(`(?![ ${BREAK}${ESCAPE}])[\\\\'\\p{C}\\p{Z}]`, 'gu');

/** Python's `str()`. */
export function toText(value: Value, budget: Budget): string {
  if (typeof value === 'string') return value;
  return value === undefined ? '' : repr(value, budget);
}

/** Python's `repr()`, except that the placeholders of shielded text stay as they are. */
export function repr(value: Value, budget: Budget): string {
  budget.spend(4);
  if (value === undefined) return 'Undefined';
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'bigint') return integerText(value, budget);
  if (typeof value === 'number') return floatText(value);
  if (typeof value === 'string') return quote(value, budget);
  if (value instanceof Namespace) return `<Namespace ${repr(value.attributes, budget)}>`;
  if (value instanceof Map) {
    const entries = Array.from(value, ([key, item]) => `${repr(key, budget)}: ${repr(item, budget)}`);
    return `{${budget.join(entries, ', ')}}`;
  }
  if (!Array.isArray(value)) return `<${typeName(value)}>`;
  const items = budget.join(
    Array.from(value, (item) => repr(item, budget)),
    ', ',
  );
  return value instanceof Tuple ? `(${items}${value.length === 1 ? ',' : ''})` : `[${items}]`;
}

/** An integer's digits. */
export function integerText(value: bigint, budget: Budget): string {
  const text = String(value);
  budget.spend(text.length);
  return text;
}

/** A float as Python prints it: `1.0`, `1e-05`, `1e+16`. */
export function floatText(value: number): string {
  if (!Number.isFinite(value)) return String(value).toLowerCase().replace('infinity', 'inf');
  if (Object.is(value, -0)) return '-0.0';
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) return value.toExponential().replace(/(?<=e[-+])\d$/, '0$&');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

function quote(text: string, budget: Budget): string {
  budget.scan(4 * text.length);
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(NEEDS_ESCAPE, (character) => {
    budget.spend(2);
    if (character === "'") return mark === "'" ? "\\'" : "'";
    const code = character.codePointAt(0) ?? 0;
    const [letter, width] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return SHORT_ESCAPES[character] ?? `\\${letter}${code.toString(16).padStart(width, '0')}`;
  });
  return mark + escaped + mark;
}
