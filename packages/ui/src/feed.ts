import { PassThrough } from 'node:stream';
import type { Overview, Update } from './protocol.ts';

/** A tab that has fallen this far behind is cut off. It connects again, and starts from a snapshot. */
const MOST_UNSENT = 64 * 2 ** 20;

/** The event streams of the open tabs. */
export class Feed {
  readonly #tabs = new Map<PassThrough, string | undefined>();
  readonly #overview: () => Overview;
  #isDue = false;

  constructor(overview: () => Overview) {
    this.#overview = overview;
  }

  /** A stream of the overview and of one conversation, which starts with `first`. */
  open(conversation: string | undefined, first: Update): PassThrough {
    const stream = new PassThrough();
    this.#tabs.set(stream, conversation);
    stream.on('close', () => this.#tabs.delete(stream));
    stream.write(`retry: 1000\n${frameOf({ type: 'overview', overview: this.#overview() })}${frameOf(first)}`);
    return stream;
  }

  /** Tells the tabs that show a conversation, or else all. */
  send(update: Update, conversation?: string): void {
    const frame = frameOf(update);
    for (const [stream, shown] of this.#tabs) {
      if (stream.writableLength > MOST_UNSENT) stream.destroy();
      else if (conversation === undefined || conversation === shown) stream.write(frame);
    }
  }

  /** Sends the overview soon, once for many changes. */
  changed(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    setImmediate(() => {
      this.#isDue = false;
      this.send({ type: 'overview', overview: this.#overview() });
    });
  }
}

const frameOf = (update: Update) => `data: ${JSON.stringify(update)}\n\n`;
