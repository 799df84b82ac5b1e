import type { Budget } from '../budget.ts';
import { Fault } from '../fault.ts';
import type { Call } from './call.ts';
import { repr, toText } from './print.ts';
import { charactersOf, numberOf, Tuple, typeName, type Value } from './values.ts';

const PERCENT_FIELD = /%(?:\((\w*)\))?([-0]?)([1-9]\d*)?(?:\.(\d+))?(.?)/gs;
const BRACE_FIELD = /\{\{|\}\}|\{(\w*)(?:!([rs]))?(?::([^{}]*))?\}|[{}]/g;
const BRACE_STYLE = /^(?:(.)?([<>^]))?(0?)(\d*)(?:\.(\d+))?([sdfx]?)$/s;
const FIELD_STEPS = 8;

interface Style {
  kind: string;
  fill: string;
  /** `<`, `>`, `^`, or `=` for between the sign and the digits. */
  align: string;
  width: number;
  precision: string | undefined;
}

/** Python's `template % values`. */
export function formatPercent(template: string, values: Value, budget: Budget): string {
  const positional = values instanceof Tuple ? values : [values];
  let used = 0;
  budget.scan(template.length);
  const result = template.replace(PERCENT_FIELD, (_, key, flag, width, precision, kind) => {
    budget.spend(FIELD_STEPS);
    if (kind === '%') return '%';
    const value = key !== undefined && values instanceof Map ? values.get(key) : positional[used++];
    const align = flag === '-' ? '<' : flag ? '=' : '>';
    return field(value, { kind, fill: flag === '0' ? '0' : ' ', align, width: Number(width ?? 0), precision }, budget);
  });
  if (used === positional.length || (used === 0 && values instanceof Map)) return result;
  throw new Fault(`a format has ${used} fields for ${positional.length} values`);
}

/** Python's `template.format(...)`. */
export function formatBraces(template: string, call: Call): string {
  let used = 0;
  return template.replace(BRACE_FIELD, (whole, key, conversion, spelling = '') => {
    call.budget.spend(FIELD_STEPS);
    if (whole === '{{' || whole === '}}') return whole.slice(1);
    const style = BRACE_STYLE.exec(spelling);
    if (key === undefined || !style) throw new Fault(`the format field at "${whole}" is not supported`);
    const position = key === '' ? used++ : Number(key);
    if (!call.has(position, key)) throw new Fault(`a format has no value for ${whole}`);
    const value = call.value(position, key);
    const [, fill, align, zero, width, precision, kind] = style;
    const usual = zero ? '=' : typeof value === 'string' ? '<' : '>';
    return field(
      value,
      {
        kind: conversion ?? (kind || 's'),
        fill: fill ?? (zero || ' '),
        align: align ?? usual,
        width: Number(width),
        precision,
      },
      call.budget,
    );
  });
}

/** Fills the text out to a width. */
export function pad(
  text: string,
  { fill, align, width }: Pick<Style, 'fill' | 'align' | 'width'>,
  budget: Budget,
): string {
  const missing = width - charactersOf(text, budget).length;
  const before = align === '<' ? 0 : align === '^' ? Math.floor(missing / 2) : missing;
  const sign = align === '=' && /^[-+]/.test(text) ? text.charAt(0) : '';
  return sign + budget.repeat(fill, before) + text.slice(sign.length) + budget.repeat(fill, missing - before);
}

/** Like `toFixed`, but an exact tie goes to the even digit, as in Python. */
export function fixed(value: number, digits: number): string {
  const longer = value.toFixed(Math.min(digits + 40, 100));
  const tie = new RegExp(`^(.*\\.\\d{${digits}})50*$`).exec(longer)?.[1]?.replace(/\.$/, '');
  return tie && Number(tie.at(-1)) % 2 === 0 ? tie : value.toFixed(digits);
}

function field(value: Value, style: Style, budget: Budget): string {
  const { kind, precision } = style;
  if (kind === 's' || kind === 'r') {
    const text = kind === 's' ? toText(value, budget) : repr(value, budget);
    return pad(precision === undefined ? text : text.slice(0, Number(precision)), style, budget);
  }
  const number = numberOf(value);
  if (number === undefined || !/^[difx]$/.test(kind))
    throw new Fault(`${typeName(value)} cannot be formatted as "${kind}"`);
  if (kind === 'f') return pad(fixed(Number(number), Number(precision ?? 6)), style, budget);
  return pad(
    (typeof number === 'bigint' ? number : BigInt(Math.trunc(number))).toString(kind === 'x' ? 16 : 10),
    style,
    budget,
  );
}
