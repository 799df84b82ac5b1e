import type { ParseEvent } from '@tenon/core';
import type { TextField } from './template.ts';

/** Streams one text field over all its occurrences. Whitespace that stripping may remove is held until text follows. */
export class TextStream {
  readonly #field: Pick<TextField, 'kind' | 'strip' | 'join'>;
  readonly #events: ParseEvent[];
  #empty = true;
  #starting = true;
  #held = '';

  constructor(field: Pick<TextField, 'kind' | 'strip' | 'join'>, events: ParseEvent[]) {
    this.#field = field;
    this.#events = events;
  }

  add(character: string): void {
    const { kind, strip } = this.#field;
    if (strip && character.trim() === '') {
      if (!this.#starting) this.#held += character;
      return;
    }
    const last = this.#events.at(-1);
    if (last?.type === kind) last.text += this.#held + character;
    else this.#events.push({ type: kind, text: this.#held + character });
    this.#held = '';
    this.#empty = this.#starting = false;
  }

  /** Ends an occurrence. */
  close(): void {
    if (this.#empty || this.#field.join === undefined) return;
    this.#held = this.#field.join;
    this.#starting = true;
  }
}
