import { appendFileSync, closeSync, fchmodSync, fstatSync, openSync, readSync } from 'node:fs';
import { messageOf, TenonError } from '@tenon/core';

const OWNER_ONLY = 0o600;

/** A private file of JSON Lines, open for adding to. Each line is written at once, so a kill loses nothing. */
export class LineFile {
  readonly #head: { format: 1; kind: string };
  #descriptor: number | undefined;
  /** Whether the file may end in a part of a line, as after a full disk. */
  #isTorn = false;

  /** Every line starts with its format and `kind`. `noun` names the file in errors. */
  constructor(path: string, kind: string, noun: string) {
    this.#head = { format: 1, kind };
    try {
      this.#descriptor = openSync(path, 'a+', OWNER_ONLY);
      takeOver(this.#descriptor, JSON.stringify(this.#head).slice(0, -1));
    } catch (cause) {
      this.close();
      throw new TenonError('write_failed', `No ${noun} can be written to ${path}: ${messageOf(cause)}.`, {
        remedy: `Name a new file, or an earlier ${noun}.`,
        cause,
      });
    }
  }

  get isOpen(): boolean {
    return this.#descriptor !== undefined;
  }

  /** Throws if the line cannot be written. */
  append(fields: object): void {
    if (this.#descriptor === undefined) throw new Error('the file is closed');
    const line = `${this.#isTorn ? '\n' : ''}${JSON.stringify({ ...this.#head, ...fields })}\n`;
    this.#isTorn = true;
    appendFileSync(this.#descriptor, line);
    this.#isTorn = false;
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}

/** Refuses a file that holds something else, closes it to other users, and ends a line that was cut short. */
function takeOver(descriptor: number, lineStart: string): void {
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) return;
  const textAt = (position: number, length: number) => {
    const bytes = new Uint8Array(length);
    return new TextDecoder().decode(bytes.subarray(0, readSync(descriptor, bytes, { position })));
  };
  const start = textAt(0, 2 * lineStart.length).trimStart();
  if (!lineStart.startsWith(start.slice(0, lineStart.length))) throw new Error('it holds something else');
  fchmodSync(descriptor, OWNER_ONLY);
  if (stats.size > 0 && textAt(stats.size - 1, 1) !== '\n') appendFileSync(descriptor, '\n');
}
