import { appendFileSync, closeSync, fchmodSync, fstatSync, openSync, readSync } from 'node:fs';
import { messageOf, TenonError, type Warning } from '@tenon/core';
import type { TraceEntry, TraceLine, TracePlace } from './lines.ts';

const HEAD = { format: 1, kind: 'tenon-trace' } as const;
const LINE_START = JSON.stringify(HEAD).slice(0, -1);
const OWNER_ONLY = 0o600;

/** A trace that is open for adding to. Each line is written at once, so a kill loses nothing that had happened. */
export class TraceFile implements AsyncDisposable {
  readonly #path: string;
  readonly #warn: (warning: Warning) => void;
  #descriptor: number | undefined;

  constructor(path: string, warn: (warning: Warning) => void) {
    this.#path = path;
    this.#warn = warn;
    try {
      this.#descriptor = openSync(path, 'a+', OWNER_ONLY);
      takeOver(this.#descriptor);
    } catch (cause) {
      this.#close();
      throw new TenonError('write_failed', `No trace can be written to ${path}: ${messageOf(cause)}.`, {
        remedy: 'Name a new file, or an earlier trace.',
        cause,
      });
    }
  }

  /** A trace that cannot be written, as on a full disk, ends with a warning, and the work goes on. */
  write(place: TracePlace, entry: TraceEntry): void {
    if (this.#descriptor === undefined) return;
    const line: TraceLine = { ...HEAD, time: new Date().toISOString(), ...place, ...entry };
    try {
      appendFileSync(this.#descriptor, `${JSON.stringify(line)}\n`);
    } catch (error) {
      this.#close();
      this.#warn({ code: 'trace_stopped', message: `The trace ${this.#path} ends here: ${messageOf(error)}.` });
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#close();
  }

  #close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}

/** Refuses a file that holds something else, closes it to other users, and ends a line that was cut short. */
function takeOver(descriptor: number): void {
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) return;
  const textAt = (position: number, length: number) => {
    const bytes = new Uint8Array(length);
    return new TextDecoder().decode(bytes.subarray(0, readSync(descriptor, bytes, { position })));
  };
  const start = textAt(0, 2 * LINE_START.length).trimStart();
  if (!LINE_START.startsWith(start.slice(0, LINE_START.length))) throw new Error('it holds something else');
  fchmodSync(descriptor, OWNER_ONLY);
  if (stats.size > 0 && textAt(stats.size - 1, 1) !== '\n') appendFileSync(descriptor, '\n');
}
