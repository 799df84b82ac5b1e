import { Fault } from './fault.ts';

/** What any rendering may use, and what each value and character of its input adds. */
const STEPS = { base: 3_000_000, perValue: 1000, perCharacter: 4, most: 200_000_000 };
const LENGTH = { base: 2 ** 22, perValue: 256, perCharacter: 16, most: 2 ** 28 };
/** Characters are scanned, and list items copied, many to a step. */
const BULK = 16;

/** Counts a rendering's work, so that the same template and input fail alike on every machine. */
export class Budget {
  #steps = 0;
  #values = 0;
  #characters = 0;
  #maxSteps = STEPS.base;
  #maxLength = LENGTH.base;

  /** Raises the limits for one value of the input. */
  admit(characters: number): void {
    this.#values++;
    this.#characters += characters;
    this.#maxSteps = this.#limit(STEPS);
    this.#maxLength = this.#limit(LENGTH);
  }

  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > this.#maxSteps) throw new Fault(`it takes more than ${this.#maxSteps} steps`);
  }

  /** Pays for one pass over so many characters. To make a string, call it first. */
  scan(length: number): void {
    this.#allow(length);
    this.spend(1 + length / BULK);
  }

  /** Joining copies nothing until the result is scanned, so it costs a step. */
  concat(left: string, right: string): string {
    this.#allow(left.length + right.length);
    this.spend(1);
    return left + right;
  }

  join(texts: readonly string[], separator: string): string {
    this.scan(texts.reduce((length, text) => length + text.length + separator.length, 0));
    return texts.join(separator);
  }

  repeat(text: string, count: number): string {
    this.scan(text.length * Math.max(count, 0));
    return text === '' ? '' : text.repeat(Math.max(count, 0));
  }

  #allow(length: number): void {
    if (length > this.#maxLength) throw new Fault(`it builds a value longer than ${this.#maxLength}`);
  }

  #limit({ base, perValue, perCharacter, most }: typeof STEPS): number {
    return Math.min(base + perValue * this.#values + perCharacter * this.#characters, most);
  }
}
