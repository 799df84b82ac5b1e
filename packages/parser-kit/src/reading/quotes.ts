import { fenceAfter, NO_FENCE } from '@tenon/core/internal';
import type { Reading } from './scanner.ts';

/** Longer runs of backticks count as this long, which bounds how often a paragraph is looked through. */
const LONGEST_RUN = 4;
const MATTERS = /[`\n]/;

/** Follows free text through Markdown's code fences and inline code, where markup is only quoted. */
export class Quotes {
  #fence = NO_FENCE;
  /** The lengths of the paragraph's runs of backticks that have no partner yet. */
  #open: number[] = [];
  /** The backticks just read. It is negative while they are a fence's. */
  #run = 0;
  #lineIsBlank = true;

  /** Takes in the next free text. */
  add(text: string): void {
    if (this.#fence.place === 'text' && this.#run === 0 && !this.#lineIsBlank && !MATTERS.test(text)) return;
    for (const character of text) {
      const before = this.#fence;
      this.#fence = fenceAfter(before, character);
      if (before.opener || this.#fence.opener) {
        this.#open.length = 0;
        this.#run = -Infinity;
      } else if (character === '`') this.#run++;
      else this.#endRun();
      if (character === '\n' && this.#lineIsBlank) this.#open.length = 0;
      this.#lineIsBlank = staysBlank(this.#lineIsBlank, character);
    }
  }

  /**
   * How many of the coming characters are sure to be quoted, or 0 if the first is not. `next` gives them one by one,
   * and then `''`; `wasCutOff` then says whether the model meant to go on.
   *
   * A backtick with no partner in its paragraph quotes only markup that stands right behind it.
   */
  *ahead(next: () => Reading<string>, wasCutOff: () => boolean): Reading<number> {
    if (this.#fence.opener) return 1;
    const justOpened = this.#endRun();
    if (this.#open.length === 0) return 0;
    for (let count = 0, run = 0, blank = false; ; count++) {
      const character = yield* next();
      if (character !== '`' && this.#open.includes(Math.min(run, LONGEST_RUN))) return count;
      run = character === '`' ? run + 1 : 0;
      if (character === '' || (character === '\n' && blank)) {
        this.#open.length = 0;
        return justOpened || (character === '' && wasCutOff()) ? count : 0;
      }
      blank = staysBlank(blank, character);
    }
  }

  /** Says whether the run opens inline code. */
  #endRun(): boolean {
    const length = Math.min(this.#run, LONGEST_RUN);
    this.#run = 0;
    if (length <= 0) return false;
    const partner = this.#open.indexOf(length);
    if (partner < 0) this.#open.push(length);
    else this.#open.length = partner;
    return partner < 0;
  }
}

function staysBlank(blank: boolean, character: string): boolean {
  return character === '\n' || (blank && ' \t\r'.includes(character));
}
