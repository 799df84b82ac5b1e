import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { programEnv } from './commands.ts';
import { python, ROOT } from './needs.ts';

const PATIENCE_MS = 120_000;

/** Runs Node in a real pseudo-terminal, which Python provides. */
export class PseudoTerminal {
  /** All that the terminal has been sent, escape sequences included. */
  raw = '';
  readonly #child;
  readonly #closed;
  #read = 0;

  constructor(args: readonly string[]) {
    const relay = [join(import.meta.dirname, 'pseudo_terminal.py'), process.execPath, ...args];
    const env = { ...programEnv(), TERM: 'xterm-256color', NO_COLOR: undefined, FORCE_COLOR: '1' };
    this.#child = spawn(python(), relay, { cwd: ROOT, env, stdio: ['pipe', 'pipe', 'inherit'] });
    this.#closed = once(this.#child, 'close');
    this.#child.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.raw += text;
    });
  }

  /** Waits for a text after the last one waited for, and gives all up to its end. */
  async see(text: string): Promise<string> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const unread = () => stripVTControlCharacters(this.raw).slice(this.#read);
    while (!unread().includes(text)) {
      const more = once(this.#child.stdout, 'data', { signal }).then(
        () => true,
        () => false,
      );
      const isAlive = await Promise.race([more, this.#closed.then(() => false)]);
      if (!isAlive) throw new Error(`Waited for "${text}", and saw:\n${unread()}`);
    }
    const seen = unread().slice(0, unread().indexOf(text) + text.length);
    this.#read += seen.length;
    return seen;
  }

  /** Waits for a question, and presses these keys. */
  async answer(question: string, keys: string): Promise<string> {
    const seen = await this.see(question);
    this.#child.stdin.write(keys);
    return seen;
  }

  async exitCode(): Promise<number> {
    return (await this.#closed)[0];
  }

  /** Hangs up, as closing a terminal's window does. */
  async close(): Promise<void> {
    this.#child.stdin.end();
    await this.#closed;
  }
}
