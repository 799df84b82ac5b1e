import type { Reading } from '@tenon/parser-kit';

/** Text that may still grow, by code point, so that any position is at hand at once. */
export class ArrivingText {
  readonly characters: string[] = [];
  /** Why the text ended, once it has. */
  cause: 'stop' | 'length' | undefined;
  /** The first half of a surrogate pair. */
  #held = '';

  add(piece: string): void {
    const text = this.#held + piece;
    this.#held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
    for (const character of this.#held ? text.slice(0, -1) : text) this.characters.push(character);
  }

  end(cause: 'stop' | 'length'): void {
    if (this.#held) this.characters.push(this.#held);
    this.cause = cause;
  }

  /** Whether a step must wait to learn what stands at this position. */
  awaits(position: number): boolean {
    return position >= this.characters.length && !this.cause;
  }

  slice(start: number, end?: number): string {
    return this.characters.slice(start, end).join('');
  }
}

/** Runs a step over a text that is already whole. */
export function readWhole<T>(whole: string, read: (text: ArrivingText) => Reading<T>): T {
  const text = new ArrivingText();
  text.add(whole);
  text.end('stop');
  const reading = read(text);
  for (;;) {
    const step = reading.next();
    if (step.done) return step.value;
  }
}
