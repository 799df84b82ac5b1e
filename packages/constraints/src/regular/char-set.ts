/** Code points as ascending boundaries: the set holds `[0]` up to but not including `[1]`, `[2]` up to `[3]`, and so on. */
export type CharSet = readonly number[];

export const CODE_POINTS = 0x110000;
/** Every character. Surrogates are not characters: UTF-8 cannot spell one. */
export const ANY_CHAR: CharSet = [0, 0xd800, 0xe000, CODE_POINTS];

export const isCharacter = (point: number): boolean => point < 0xd800 || (point >= 0xe000 && point < CODE_POINTS);

/** How many of the ascending `cuts` are at or below `point`. */
export function rank(cuts: readonly number[], point: number): number {
  let low = 0;
  let high = cuts.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((cuts[middle] ?? 0) <= point) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const holds = (set: CharSet, point: number): boolean => rank(set, point) % 2 === 1;

export function mergeCuts(lists: readonly (readonly number[])[]): readonly number[] {
  const [first = []] = lists;
  if (lists.every((list) => list === first)) return first;
  const cuts = new Set<number>();
  for (const list of lists) for (const cut of list) cuts.add(cut);
  return [...cuts].sort((a, b) => a - b);
}

function select(sets: readonly CharSet[], keep: (point: number) => boolean): CharSet {
  const result: number[] = [];
  for (const cut of mergeCuts(sets)) if (keep(cut) !== (result.length % 2 === 1)) result.push(cut);
  return result;
}

export const intersect = (a: CharSet, b: CharSet): CharSet => select([a, b], (at) => holds(a, at) && holds(b, at));
export const subtract = (a: CharSet, b: CharSet): CharSet => select([a, b], (at) => holds(a, at) && !holds(b, at));

export function unite(sets: readonly CharSet[]): CharSet {
  const result: number[] = [];
  for (const [from, to] of sets.flatMap(rangesOf).sort((a, b) => a[0] - b[0])) {
    const end = result.at(-1) ?? -1;
    if (from > end) result.push(from, to);
    else result[result.length - 1] = Math.max(end, to);
  }
  return result;
}

/** Each run of the set, as its first code point and the one after its last. */
export function rangesOf(set: CharSet): [number, number][] {
  const ranges: [number, number][] = [];
  for (let index = 0; index < set.length; index += 2) ranges.push([set[index] ?? 0, set[index + 1] ?? 0]);
  return ranges;
}

export const pointOf = (character: string): number => character.codePointAt(0) ?? 0;

export const setOf = (characters: string): CharSet =>
  unite([...characters].map((character) => [pointOf(character), pointOf(character) + 1]));
