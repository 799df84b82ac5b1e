import { type Matcher, TenonError } from '@tenon/core';
import type { Node } from '../grammar/nodes.ts';
import type { Budget } from '../limits.ts';
import { fillMask } from '../masks/fill-mask.ts';
import type { Scans } from '../masks/scans.ts';
import { Cursor } from './cursor.ts';
import type { Position } from './position.ts';

const MAX_FORCED_BYTES = 256;

/** Follows one reply through a grammar, token by token. */
export class TokenMatcher implements Matcher {
  readonly #budget: Budget;
  readonly #scans: Scans;
  readonly #cursor: Cursor;
  readonly #mask: Uint32Array;
  /** Where reading was before each accepted token. */
  readonly #history: { position: Position; length: number }[] = [];
  #position: Position;
  /** The position for which `#mask` holds, whatever the text. */
  #masked: Position | undefined;

  constructor(budget: Budget, scans: Scans, root: Node) {
    this.#budget = budget;
    this.#scans = scans;
    this.#cursor = new Cursor(budget);
    this.#mask = new Uint32Array(scans.tokens.words);
    this.#position = budget.run(() => this.#cursor.start(root));
  }

  mask(): Uint32Array {
    const position = this.#position;
    if (this.#masked === position) return this.#mask;
    this.#masked = undefined;
    const reusable = this.#budget.run(() => fillMask(this.#mask, this.#scans, position, (id) => this.#allows(id)));
    if (!position.accepts && isBlank(this.#mask)) {
      throw new TenonError('grammar_dead_end', 'The reply has reached a point from which no token fits the grammar.', {
        remedy: 'Try again. If it recurs, simplify the conditions or negations of the schema.',
      });
    }
    if (reusable) this.#masked = position;
    return this.#mask;
  }

  allows(id: number): boolean {
    return this.#budget.run(() => this.#allows(id));
  }

  accept(id: number): boolean {
    const { length } = this.#cursor;
    const next = this.#budget.run(() => this.#peek(id));
    if (!next) return false;
    this.#history.push({ position: this.#position, length });
    this.#position = next;
    this.#cursor.length = length + this.#scans.tokens.vocabulary.bytes(id).length;
    return true;
  }

  rollback(count: number): void {
    if (count === 0) return;
    const earlier = this.#history[this.#history.length - count];
    if (!earlier) throw new RangeError(`Cannot take back ${count} of ${this.#history.length} tokens.`);
    this.#history.length -= count;
    this.#position = earlier.position;
    this.#cursor.length = earlier.length;
  }

  forcedText(): string {
    const forced: number[] = [];
    const { length } = this.#cursor;
    try {
      this.#budget.run(() => {
        let position: Position | undefined = this.#position;
        while (position && !position.accepts && forced.length < MAX_FORCED_BYTES) {
          const byte = onlyByte(position);
          if (byte === undefined) break;
          forced.push(byte);
          position = this.#cursor.step(position, byte);
        }
      });
    } finally {
      this.#cursor.length = length;
    }
    const insideCharacter = ((forced[0] ?? 0) & 0xc0) === 0x80;
    if (forced.length === 0 || insideCharacter) return '';
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(Uint8Array.from(forced), { stream: true });
  }

  mayStop(): boolean {
    return this.#position.accepts;
  }

  mustStop(): boolean {
    return this.#position.accepts && this.#position.readings.length === 0;
  }

  #allows(id: number): boolean {
    return this.#peek(id) !== undefined;
  }

  /** Where a token leads. Its bytes stay behind the cursor's end, so that accepting it only has to move that. */
  #peek(id: number): Position | undefined {
    const { tokens } = this.#scans;
    if (!(id >= 0 && id < tokens.vocabulary.size)) return undefined;
    const bytes = tokens.vocabulary.bytes(id);
    const { length } = this.#cursor;
    try {
      return bytes.length === 0 ? undefined : this.#cursor.read(this.#position, bytes, tokens.kindOf(id));
    } finally {
      this.#cursor.length = length;
    }
  }
}

function isBlank(mask: Uint32Array): boolean {
  for (let index = 0; index < mask.length; index++) if (mask[index] !== 0) return false;
  return true;
}

function onlyByte({ readings }: Position): number | undefined {
  let found: number | undefined;
  for (const { state } of readings) {
    const [first, last] = state.only < 0 ? [0, 255] : [state.only, state.only];
    for (let byte = first; byte <= last; byte++) {
      if (byte === found || !state.step(byte)) continue;
      if (found !== undefined) return undefined;
      found = byte;
    }
  }
  return found;
}
