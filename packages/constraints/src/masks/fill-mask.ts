import { outlineAfter, type Position } from '../matching/position.ts';
import type { Scan, Scans } from './scans.ts';
import { setBit } from './token-index.ts';

/**
 * Sets the bits of the tokens that may follow a position. The few whose fate depends on the text so far are put to
 * `allows`. Returns whether there were none of those, so that the mask holds whenever the position recurs.
 */
export function fillMask(mask: Uint32Array, scans: Scans, start: Position, allows: (id: number) => boolean): boolean {
  const { budget, tokens } = scans;
  const doubtful: (readonly number[])[] = [];
  const masks: Uint32Array[] = [];
  const lists: (readonly number[])[] = [];

  function visit(before: Scan, position: Position, special: boolean): void {
    budget.spend(position.readings.length);
    if (position.partial) doubtful.push(before.exits);
    for (const { state, stack } of position.readings) {
      if (special && !state.admitsSpecial) continue;
      const marker = state.marker === undefined ? undefined : tokens.vocabulary.markers.get(state.marker);
      if (marker) {
        if (before === scans.ordinary) lists.push([marker.id]);
        continue;
      }
      const scan = scans.follow(before, state);
      if (scan.mask) masks.push(scan.mask);
      if (scan.tokens.length > 0) lists.push(scan.tokens);
      if (scan.triggers.length > 0) doubtful.push(scan.triggers);
      if (scan.exits.length > 0) visit(scan, outlineAfter(budget, stack), special);
    }
  }
  visit(scans.ordinary, start, false);
  visit(scans.special, start, true);

  const first = masks.pop();
  if (first) mask.set(first);
  else mask.fill(0);
  for (const other of masks) unite(mask, other);
  for (const list of lists) for (const id of list) setBit(mask, id);
  for (const nodes of doubtful) {
    for (const node of nodes) {
      for (const id of tokens.trie.tokensFrom(node)) {
        if (!((mask[id >> 5] ?? 0) & (1 << id)) && allows(id)) setBit(mask, id);
      }
    }
  }
  return doubtful.length === 0;
}

function unite(mask: Uint32Array, other: Uint32Array): void {
  for (let index = 0; index < mask.length; index++) mask[index] = (mask[index] ?? 0) | (other[index] ?? 0);
}
