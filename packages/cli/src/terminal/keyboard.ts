import { createInterface } from 'node:readline';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';

/** Lines that come closer together than this were pasted, and make one answer. */
const PASTE_GAP_MS = 25;

/** Keys that were typed ahead arrive within this time. */
const TYPED_AHEAD_MS = 25;
/** Somebody who has been typing counts as having stopped after this time. */
const TYPING_GAP_MS = 500;
const CTRL_C = '\x03';

/** The exit code of a command that was interrupted. */
export const INTERRUPTED = 130;

/** How a line is asked for. */
export interface LineOptions {
  /** Withdraws the question, which then rejects. */
  signal?: AbortSignal | undefined;
  /** Text to edit. */
  initial?: string;
  /** Earlier answers, the newest first, for the arrow keys. The answer is added to it. */
  history?: string[];
  secret?: boolean | undefined;
}

/** The person at the terminal: their answers, and their Ctrl-C. Questions go to stderr, one at a time. */
export class Keyboard {
  /** Whether anybody can both see a question and answer it. */
  readonly isAttended = Boolean(process.stdin.isTTY && process.stderr.isTTY);
  #work: AbortController | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Runs work that Ctrl-C cancels, in which case it gives `undefined`. A second Ctrl-C ends the process. */
  async interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    this.#work = new AbortController();
    const { signal } = this.#work;
    process.on('SIGINT', this.#interrupt);
    try {
      return await work(signal);
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      process.off('SIGINT', this.#interrupt);
      this.#work = undefined;
    }
  }

  /**
   * Holds a dialogue once those before it are over, so that the questions of parallel calls never mix. What was typed
   * before it began is no answer to it, and is dropped.
   */
  inTurn<T>(dialogue: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(() => this.#dropTypedAhead()).then(dialogue);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Reads an answer. Gives `undefined` at the end of input, and for a Ctrl-C that has no work or text to cancel. */
  line(prompt: string, { signal, initial = '', history, secret }: LineOptions = {}): Promise<string | undefined> {
    signal?.throwIfAborted();
    if (process.stdin.readableEnded) return Promise.resolve(undefined);
    const output = secret ? undefined : process.stderr;
    const reader = createInterface({ input: process.stdin, output, terminal: true, prompt, history });
    const lines: string[] = [];
    let timer: NodeJS.Timeout | undefined;
    const close = () => reader.close();
    signal?.addEventListener('abort', close);
    reader.on('line', (line) => {
      lines.push(line);
      clearTimeout(timer);
      timer = setTimeout(() => reader.line || close(), PASTE_GAP_MS);
    });
    reader.on('SIGINT', () => {
      const hadText = reader.line !== '';
      lines.length = 0;
      if (this.#work) this.#interrupt();
      if (this.#work || !hadText) return close();
      reader.write(null, { ctrl: true, name: 'e' });
      reader.write(null, { ctrl: true, name: 'u' });
    });
    if (secret) process.stderr.write(prompt);
    reader.prompt();
    reader.write(initial);

    return new Promise((resolve, reject) => {
      reader.on('close', () => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', close);
        if (secret || lines.length === 0) process.stderr.write('\n');
        if (signal?.aborted) reject(signal.reason);
        else resolve(lines.length > 0 ? lines.join('\n') : undefined);
      });
    });
  }

  /** Asks until the answer is one of the choices or its first letter. Enter alone chooses nothing. */
  async choose<Choice extends string>(question: string, choices: readonly Choice[], signal: AbortSignal) {
    const menu = choices.map((choice) => `[${choice[0]}]${choice.slice(1)}`).join(', ');
    while (true) {
      const answer = (await this.line(`${question} ${menu}: `, { signal }))?.trim().toLowerCase();
      const choice = choices.find((choice) => answer === choice || answer === choice[0]);
      if (choice || answer === undefined) return choice;
    }
  }

  async #dropTypedAhead(): Promise<void> {
    const { stdin } = process;
    if (!stdin.isTTY || stdin.readableEnded) return;
    let isTyping = false;
    const drop = (keys: Buffer | string) => {
      isTyping = true;
      if (keys.includes(CTRL_C)) this.#interrupt();
    };
    // Raw mode also hands over a line that has had no Enter yet.
    stdin.setRawMode(true).on('data', drop).resume();
    for (let wait = TYPED_AHEAD_MS; !this.#work?.signal.aborted; wait = TYPING_GAP_MS) {
      await sleep(wait);
      // A busy process can reach the timer before it has polled for input.
      await setImmediate();
      if (!isTyping) break;
      isTyping = false;
    }
    stdin.off('data', drop).pause().setRawMode(false);
  }

  readonly #interrupt = (): void => {
    if (this.#work?.signal.aborted) process.exit(INTERRUPTED);
    this.#work?.abort();
  };
}
