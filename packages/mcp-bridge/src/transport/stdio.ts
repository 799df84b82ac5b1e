import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import type { StdioEndpoint } from '../config/settings.ts';
import { MAX_MESSAGE_BYTES, OVERSIZED, paced } from './pace.ts';
import { type ProcessTree, startProcessTree } from './process-tree.ts';

const NEWLINE = 0x0a;
const LAST_OUTPUT_MS = 500;

/** Who hears of a child process beside its messages. */
export interface StdioListener {
  stderr(text: string): void;
  /** The connection is over. The reason is a clause, such as "it exited with code 1". */
  lost(reason: string): void;
}

/** Messages over a child's stdin and stdout. Unlike the SDK's transport it ends grandchildren, and survives a flood. */
export class StdioTransport implements Transport {
  onmessage?: NonNullable<Transport['onmessage']>;
  onclose?: () => void;
  readonly #endpoint: StdioEndpoint;
  readonly #listener: StdioListener;
  #tree: ProcessTree | undefined;
  #closed = false;

  constructor(endpoint: StdioEndpoint, listener: StdioListener) {
    this.#endpoint = endpoint;
    this.#listener = listener;
  }

  async start(): Promise<void> {
    this.#tree = startProcessTree(this.#endpoint);
    const { child } = this.#tree;
    await once(child, 'spawn').catch((error: unknown) => {
      throw new Error(whyNotStarted(this.#endpoint, error));
    });
    // A write fails when the child has gone, and its exit says more than the failed write.
    child.stdin.on('error', () => {});
    const reading = Promise.allSettled([this.#readMessages(child.stdout), this.#readStderr(child.stderr)]);
    child.once('exit', async (code, signal) => {
      // A process that left the group may hold the pipes open for ever.
      await Promise.race([reading, setTimeout(LAST_OUTPUT_MS, undefined, { ref: false })]);
      child.stdout.destroy();
      child.stderr.destroy();
      this.#listener.lost(signal ? `it was ended by ${signal}` : `it exited with code ${code}`);
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const stdin = this.#tree?.child.stdin;
    if (!stdin?.writable) return;
    if (stdin.writableLength > MAX_MESSAGE_BYTES) this.#listener.lost('it stopped reading its input');
    else stdin.write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    if (!this.#closed) {
      this.#closed = true;
      this.onclose?.();
    }
    await this.#tree?.end();
  }

  async #readMessages(stdout: Readable): Promise<void> {
    let line: Buffer[] = [];
    let sinceMessage = 0;
    for await (const chunk of paced<Buffer>(stdout)) {
      for (let start = 0; start < chunk.length && !this.#closed; ) {
        const newline = chunk.indexOf(NEWLINE, start);
        const end = newline < 0 ? chunk.length : newline + 1;
        line.push(chunk.subarray(start, end));
        sinceMessage += end - start;
        start = end;
        if (sinceMessage > MAX_MESSAGE_BYTES) return this.#listener.lost(OVERSIZED);
        if (newline < 0) break;
        const message = parseMessage(Buffer.concat(line).toString());
        line = [];
        if (!message) continue;
        sinceMessage = 0;
        await this.onmessage?.(message);
      }
    }
    await this.#tree?.end();
  }

  async #readStderr(stderr: Readable): Promise<void> {
    for await (const text of paced<string>(stderr.setEncoding('utf8'))) this.#listener.stderr(text);
  }
}

/** Many servers print banners and logs among their messages. The SDK checks the shape of what is let through. */
function parseMessage(line: string): JSONRPCMessage | undefined {
  if (!line.includes('"jsonrpc"')) return undefined;
  try {
    return JSON.parse(line.trim());
  } catch {
    return undefined;
  }
}

function whyNotStarted({ command, cwd }: StdioEndpoint, error: unknown): string {
  if (!isObject(error) || error.code !== 'ENOENT') return messageOf(error);
  if (cwd && !existsSync(cwd)) return `its "cwd", ${cwd}, does not exist`;
  const hint = command.includes(' ') ? ' (no shell is used, so arguments belong in "args")' : '';
  return `the command "${command}" was not found${hint}`;
}
