import type { AST } from '@eslint-community/regexpp';
import { ANY_CHAR, type CharSet, intersect, pointOf, rangesOf, setOf, subtract, unite } from './char-set.ts';

export const WORD: CharSet = [0x30, 0x3a, 0x41, 0x5b, 0x5f, 0x60, 0x61, 0x7b];
const DIGIT: CharSet = [0x30, 0x3a];
const SPACE = unite([setOf('\t\n\v\f\r \u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff'), [0x2000, 0x200b]]);
const DOT = subtract(ANY_CHAR, setOf('\n\r\u2028\u2029'));
const ESCAPES = { digit: DIGIT, space: SPACE, word: WORD };

/** A part of a regular expression that matches one character. */
export type SetNode = AST.Character | AST.CharacterSet | AST.CharacterClass | AST.CharacterClassElement;

/** The characters that a node matches. `property` looks up an escape such as `\p{L}`. */
export function setOfNode(node: SetNode, ignoreCase: boolean, property: (name: string) => CharSet): CharSet {
  const cased = (set: CharSet) => (ignoreCase ? withBothCases(set) : set);
  switch (node.type) {
    case 'Character':
      return cased([node.value, node.value + 1]);
    case 'CharacterClassRange':
      return cased([node.min.value, node.max.value + 1]);
    case 'CharacterClass': {
      const set = unite(node.elements.map((element) => setOfNode(element, ignoreCase, property)));
      return node.negate ? subtract(ANY_CHAR, set) : set;
    }
    case 'CharacterSet':
      if (node.kind === 'any') return DOT;
      if (node.kind === 'property') return property(node.raw);
      return node.negate ? subtract(ANY_CHAR, ESCAPES[node.kind]) : ESCAPES[node.kind];
    default:
      throw new Error(`${node.type} needs the flag v, which is never set.`);
  }
}

/** Only the built-in formats ignore case, and only that of ASCII letters matters to them. */
function withBothCases(set: CharSet): CharSet {
  const upper = intersect(set, [0x61, 0x7b]).map((cut) => cut - 32);
  const lower = intersect(set, [0x41, 0x5b]).map((cut) => cut + 32);
  return unite([set, upper, lower]);
}

/** Asks JavaScript's own tables which characters have a Unicode property. */
export function scanProperty(propertyEscape: string): CharSet {
  const runs = new RegExp(`${propertyEscape}+`, 'gu');
  const found: CharSet[] = [];
  for (const [from, to] of rangesOf(ANY_CHAR)) {
    for (let start = from; start < to; start += 0x800) {
      const points: number[] = [];
      for (let point = start; point < start + 0x800; point++) points.push(point);
      for (const [run] of String.fromCodePoint(...points).matchAll(runs)) {
        const first = pointOf(run);
        found.push([first, first + run.length / (first > 0xffff ? 2 : 1)]);
      }
    }
  }
  return unite(found);
}
