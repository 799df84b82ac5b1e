import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { createConstraintCompiler } from '../src/index.ts';

export const compiler = createConstraintCompiler();

export const fits = (schema, value, rule = {}) =>
  compiler.matches({ type: 'value', schema, ...rule }, JSON.stringify(value));

export function validatorOf(schema) {
  const options = { strict: false, allErrors: true, meta: false, validateSchema: false, logger: false };
  const ajv = formats.default(new Ajv2020({ ...options, multipleOfPrecision: 6, ownProperties: true }));
  // Ajv's record of what has been evaluated throws on some schemas, so it is kept only where a keyword reads it.
  ajv.opts.unevaluated = JSON.stringify(schema).includes('unevaluated');
  return ajv.compile(schema);
}

/** The error that a call throws. */
export function errorOf(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}

/** Tokens that span terminals, split characters, or repeat the bytes of another as SentencePiece's do. */
const PIECES = [
  ...'{" ": ", "," ":" "} "] ":{" ":[ ":"", "}] ],[ }, }} [] {} "" a" b": ab abc a"," "a "a": ,"a":1,"a true null 12 0. 1, e+'.split(
    ' ',
  ),
  ...[
    ' "',
    '": ',
    ', "',
    '  ',
    '\n\n',
    '\\"',
    '\\u',
    '\\u00',
    '\\n"',
    'é',
    'é"',
    '😀',
    'a',
    '<t',
    '>{',
    '>\n',
    '</',
    '``',
    '\n```',
  ],
  ...['a'.repeat(17), `${'ab'.repeat(9)}"`, `${'a '.repeat(10)}b`, 'a'.repeat(16), '1'.repeat(18)],
  [0xf0, 0x9f],
  [0x98, 0x80, 0x22],
  [0x22, 0xc3],
  [],
];
export const SPECIAL = '<|end|>';
export const ADDED = '<t>';
const tokens = [...Array.from({ length: 256 }, (_, byte) => [byte]), ...PIECES, SPECIAL, ADDED].map((piece) =>
  Buffer.from(piece),
);

export const vocabulary = {
  size: tokens.length,
  bytes: (id) => tokens[id],
  markers: new Map([
    [SPECIAL, { id: tokens.length - 2, special: true }],
    [ADDED, { id: tokens.length - 1, special: false }],
  ]),
};

export const idOf = (text) => tokens.findLastIndex((token) => token.equals(Buffer.from(text)));
export const matcherOf = (grammar) => compiler.compile(grammar, vocabulary).createMatcher();

/** Feeds a text a byte at a time, and says whether all of it was taken. */
export const feed = (matcher, text) => [...Buffer.from(text)].every((byte) => matcher.accept(byte));

export const idsIn = (mask) => tokens.flatMap((_, id) => (mask[id >> 5] & (1 << id) ? [id] : []));

/** Whole numbers below a bound, the same for the same seed. */
export function seeded(seed) {
  let state = Math.imul(seed, 2654435761);
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

const closing = tokens.map((token) => /["\]}]/.test(String(token)) && !/[[{]/.test(String(token)));

/**
 * A random text that the masks allow, or undefined if the walk found no end. With `compare`, every mask is held against
 * `allows`.
 */
export function walk(matcher, random, compare = false) {
  const written = [];
  while (written.length < 300) {
    const allowed = idsIn(matcher.mask());
    const differing = compare ? tokens.findIndex((_, id) => matcher.allows(id) !== allowed.includes(id)) : -1;
    if (differing >= 0) throw new Error(`The mask is wrong about ${tokens[differing]} after ${Buffer.concat(written)}`);
    if (matcher.mayStop() && (allowed.length === 0 || random(3) === 0)) return String(Buffer.concat(written));
    const liked = allowed.filter(random(3) === 0 ? (id) => closing[id] : (id) => id >= 256 || (id > 32 && id < 100));
    const pool = liked.length > 0 && random(8) > 0 ? liked : allowed;
    const id = pool[random(pool.length)];
    if (!matcher.accept(id))
      throw new Error(`${tokens[id]} is in the mask but refused after ${Buffer.concat(written)}`);
    written.push(tokens[id]);
  }
  return undefined;
}
