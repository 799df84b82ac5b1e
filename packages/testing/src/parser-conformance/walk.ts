import type { Grammar, Matcher, Tokenizer } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { byteTokenizer } from '../byte-tokenizer.ts';

const MAX_STEPS = 120;

/** A tokenizer of bytes and of the markers that a grammar names. */
export function tokenizerFor(grammar: Grammar): Tokenizer {
  const markers = new Set<string>();
  JSON.stringify(grammar, (key, value: unknown) => {
    if (isObject(value) && value.type === 'marker') markers.add(String(value.text));
    if (key === 'markers' && Array.isArray(value)) for (const marker of value) markers.add(String(marker));
    return value;
  });
  return byteTokenizer([], [...markers]);
}

/** Whole numbers below a bound, the same for the same seed. */
export function seeded(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/**
 * A random text that the matcher allows, or `undefined` if the walk found no end. Single random tokens would never
 * spell the tag that closes a string, so most steps follow one of the `guides` for as long as the matcher lets them.
 */
export function walk(
  matcher: Matcher,
  tokenizer: Tokenizer,
  guides: readonly string[],
  random: (bound: number) => number,
): string | undefined {
  const decoder = tokenizer.createDecoder();
  let text = '';
  const accept = (id: number) => {
    const accepted = matcher.accept(id);
    if (accepted) text += decoder.push(id);
    return accepted;
  };
  for (let step = 0; step < MAX_STEPS; step++) {
    if (matcher.mayStop() && (matcher.mustStop() || random(4) === 0)) return text + decoder.end();
    const guide = guides[random(guides.length)] ?? '';
    tokenizer.encode(guide.slice(random(2) * random(guide.length)).toWellFormed()).every(accept);
    if (matcher.mayStop() && random(2) === 0) continue;
    const id = randomToken(matcher.mask(), random);
    if (id !== undefined) accept(id);
    else if (!matcher.mayStop()) throw new Error(`The grammar has a dead end after ${JSON.stringify(text)}.`);
    tokenizer.encode(matcher.forcedText()).every(accept);
  }
  return undefined;
}

function randomToken(mask: Uint32Array, random: (bound: number) => number): number | undefined {
  const words = [...mask.keys()].filter((index) => mask[index] !== 0);
  // Half of the time the first words, which in most vocabularies hold the ASCII characters.
  const word = words[random(random(2) ? words.length : Math.min(words.length, 4))];
  if (word === undefined) return undefined;
  const bits = [...Array(32).keys()].filter((bit) => ((mask[word] ?? 0) >>> bit) & 1);
  return word * 32 + (bits[random(bits.length)] ?? 0);
}
