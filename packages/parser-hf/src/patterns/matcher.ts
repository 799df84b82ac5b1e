import type { Reading } from '@tenon/parser-kit';
import type { ArrivingText } from './arriving-text.ts';
import type { Program } from './program.ts';

/** Where a pattern matched, and what its named groups hold. */
export interface Match {
  start: number;
  end: number;
  groups: Map<string, string>;
}

/** What an entry of the backtracking stack asks for. Each has two operands. */
const [RESUME, MARK_FAILED, RESTORE] = [0, 1, 2];

/**
 * Matches one pattern in one text. Unlike a `RegExp`, it waits for text that has not arrived, and it never tries a
 * fork again where it has failed, so a model's output cannot make a vendor's pattern backtrack without bound.
 */
export class Matcher {
  /** Whether the last attempt wanted a character past the end of the text. */
  ranOut = false;
  readonly #program: Program;
  readonly #text: ArrivingText;
  /** A bit for each fork at each position. */
  #failed = new Uint8Array(0);
  #slots: number[] = [];

  constructor(program: Program, text: ArrivingText) {
    this.#program = program;
    this.#text = text;
  }

  /** A quick test that is false at most positions where no match starts. */
  mayStart(position: number): boolean {
    const [first] = this.#program.instructions;
    return first?.type !== 'character' || first.accepts(this.#text.characters[position] ?? '\0');
  }

  /** The match that starts just here. It waits until more text cannot change the answer. */
  *matchAt(start: number): Reading<Match | undefined> {
    this.ranOut = false;
    this.#slots = [];
    const end = yield* this.#run(0, start);
    if (end === undefined) return undefined;
    const groups = new Map<string, string>();
    for (const [name, slot] of this.#program.groups) {
      const [from = -1, to = -1] = this.#slots.slice(slot, slot + 2);
      if (from >= 0 && to >= 0) groups.set(name, this.#text.slice(from, to));
    }
    return { start, end, groups };
  }

  *#run(entry: number, start: number): Reading<number | undefined> {
    const { instructions, forks } = this.#program;
    const text = this.#text;
    const stack = [RESUME, entry, start];
    while (stack.length > 0) {
      let position = stack.pop() ?? 0;
      let counter = stack.pop() ?? 0;
      const task = stack.pop();
      if (task === MARK_FAILED) this.#markFailed(position * forks + counter);
      if (task === RESTORE) this.#slots[counter] = position;
      for (let alive = task === RESUME; alive; ) {
        const step = instructions[counter++];
        switch (step?.type) {
          case 'character': {
            while (text.awaits(position)) yield;
            const character = text.characters[position++];
            this.ranOut ||= character === undefined;
            alive = character !== undefined && step.accepts(character);
            break;
          }
          case 'fork':
            alive = !this.#hasFailed(position * forks + step.id);
            if (alive) stack.push(MARK_FAILED, step.id, position, RESUME, step.second, position);
            counter = step.first;
            break;
          case 'jump':
            counter = step.to;
            break;
          case 'save':
            stack.push(RESTORE, step.slot, this.#slots[step.slot] ?? -1);
            this.#slots[step.slot] = position;
            break;
          case 'look':
            alive = ((yield* this.#run(counter, position)) === undefined) === step.negate;
            counter = step.next;
            break;
          case 'back':
            position -= step.count;
            alive = position >= 0;
            break;
          case 'start':
            alive = position === 0;
            break;
          case 'end':
            while (text.awaits(position)) yield;
            alive = position === text.characters.length;
            break;
          default:
            return position;
        }
      }
    }
    return undefined;
  }

  #hasFailed(bit: number): boolean {
    return ((this.#failed[Math.floor(bit / 8)] ?? 0) & (1 << (bit % 8))) !== 0;
  }

  #markFailed(bit: number): void {
    const index = Math.floor(bit / 8);
    if (index >= this.#failed.length) {
      const grown = new Uint8Array(2 * index + 64);
      grown.set(this.#failed);
      this.#failed = grown;
    }
    this.#failed[index] = (this.#failed[index] ?? 0) | (1 << (bit % 8));
  }
}
