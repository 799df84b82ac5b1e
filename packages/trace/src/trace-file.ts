import { messageOf, type Warning } from '@tenon/core';
import { LineFile } from './line-file.ts';
import type { TraceEntry, TracePlace } from './lines.ts';

/** A trace that is open for adding to. */
export class TraceFile implements AsyncDisposable {
  readonly #path: string;
  readonly #warn: (warning: Warning) => void;
  readonly #file: LineFile;

  constructor(path: string, warn: (warning: Warning) => void) {
    this.#path = path;
    this.#warn = warn;
    this.#file = new LineFile(path, 'tenon-trace', 'trace');
  }

  /** A trace that cannot be written, as on a full disk, ends with a warning, and the work goes on. */
  write(place: TracePlace, entry: TraceEntry): void {
    if (!this.#file.isOpen) return;
    try {
      this.#file.append({ time: new Date().toISOString(), ...place, ...entry });
    } catch (error) {
      this.#file.close();
      this.#warn({ code: 'trace_stopped', message: `The trace ${this.#path} ends here: ${messageOf(error)}.` });
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#file.close();
  }
}
