import type { Warning } from '@tenon/core';
import type { FastifyReply } from 'fastify';

export const WARNINGS_HEADER = 'tenon-warnings';
const MAX_WARNINGS = 64;
/** nginx refuses a response with more than 4 KB of headers. */
const MAX_HEADER_LENGTH = 2048;
const MAX_MESSAGE_IN_HEADER = 300;

/** What was served otherwise than one request asked. Each goes to the log, the listener and a header, once. */
export class Warnings {
  readonly #byMessage = new Map<string, Warning>();
  readonly #inHeader: string[] = [];
  readonly #reply: FastifyReply;
  readonly #listener: ((warning: Warning) => void) | undefined;

  constructor(reply: FastifyReply, listener: ((warning: Warning) => void) | undefined) {
    this.#reply = reply;
    this.#listener = listener;
  }

  add(code: string, message: string): void {
    if (this.#byMessage.size === MAX_WARNINGS || this.#byMessage.has(message)) return;
    this.#byMessage.set(message, { code, message });
    this.#reply.log.warn({ code }, '%s', message);
    this.#listener?.({ code, message });

    const entry = asciiJson({ code, message: message.slice(0, MAX_MESSAGE_IN_HEADER) });
    const header = `[${[...this.#inHeader, entry].join(',')}]`;
    if (header.length > MAX_HEADER_LENGTH) return;
    this.#inHeader.push(entry);
    this.#reply.header(WARNINGS_HEADER, header);
  }

  /** For the body of a reply, which has no such field when there are none. */
  list(): Warning[] | undefined {
    return this.#byMessage.size > 0 ? [...this.#byMessage.values()] : undefined;
  }
}

function asciiJson(value: object): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
