import type { Vocabulary } from '@tenon/core';
import type { Node } from '../grammar/nodes.ts';
import type { Budget } from '../limits.ts';
import { type Input, merge, type Position, positionAfter, type Reading } from './position.ts';
import { Stack } from './stack.ts';

/** What the grammar may ask about the token that some bytes belong to. */
export interface TokenKind {
  /** The vocabulary's markers, which only their own tokens may spell. */
  markers: Vocabulary['markers'];
  /** The token's text, if it is a marker. */
  marker: string | undefined;
  special: boolean;
}

/** Moves positions along bytes, and keeps the bytes for the sake of captures. */
export class Cursor implements Input {
  /** Lowering it takes bytes back. */
  length = 0;
  readonly #budget: Budget;
  #bytes = Buffer.allocUnsafe(512);

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  start(root: Node): Position {
    return positionAfter(this.#budget, [new Stack().push(root)], this);
  }

  textFrom(start: number): string {
    this.#budget.spend((this.length - start) >> 4);
    return this.#bytes.toString('utf8', start, this.length);
  }

  /** Where a token leads, if it is allowed. Without `kind` its bytes are bare text, in which markers are spelled out. */
  read(from: Position, bytes: ArrayLike<number>, kind?: TokenKind): Position | undefined {
    let position: Position | undefined = from;
    for (let index = 0; position && index < bytes.length; index++) {
      position = this.step(position, bytes[index] ?? 0, kind, index === 0);
    }
    return position;
  }

  step(from: Position, byte: number, kind?: TokenKind, startsToken = false): Position | undefined {
    if (this.length === this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], this.length * 2);
    this.#bytes[this.length++] = byte;
    this.#budget.spend(from.readings.length);
    const readings: Reading[] = [];
    const ended: Stack[] = [];
    let accepts = false;
    for (const reading of from.readings) {
      const { state, stack } = reading;
      if (kind?.special && !state.admitsSpecial) continue;
      if (state.marker && kind?.markers.has(state.marker) && !(startsToken && kind.marker === state.marker)) continue;
      const next = state.step(byte);
      if (!next) continue;
      if (next.fired !== undefined) {
        const replayed = this.#replay(stack, next.fired);
        for (const begun of replayed.readings) readings.push(begun);
        accepts ||= replayed.accepts;
        continue;
      }
      if (!next.final) readings.push(next === state ? reading : { state: next, stack });
      if (next.accepts) ended.push(stack);
    }
    if (ended.length > 0) {
      const after = positionAfter(this.#budget, ended, this);
      if (readings.length === 0 && !accepts) return after;
      for (const begun of after.readings) readings.push(begun);
      accepts ||= after.accepts;
    }
    if (readings.length === 0 && !accepts) return undefined;
    const merged = merge(this.#budget, readings);
    // Staying in the same position, as inside a string, lets the matcher keep its mask.
    const same = merged.length === from.readings.length && merged.every((each, index) => each === from.readings[index]);
    return same && accepts === from.accepts ? from : { readings: merged, accepts, captures: false, partial: false };
  }

  /** Reads the match of a trigger again, as the start of what follows the free text. */
  #replay(stack: Stack, match: string): Position {
    const end = this.length;
    this.length -= match.length;
    const bytes = Buffer.from(match, 'latin1');
    const position = this.read(positionAfter(this.#budget, [stack], this), bytes);
    this.length = end;
    return position ?? { readings: [], accepts: false, captures: false, partial: false };
  }
}
