import { styleText } from 'node:util';
import type { AuditRecord, CallOutcome, RunEvent, SubAgentEvent } from '@tenon/core';
import { printable, printableJson, printableLine, printableProse } from '../terminal/printable.ts';
import { showWarning } from '../terminal/status.ts';

const PREVIEW_LENGTH = 200;
const TAIL_LENGTH = 32;

const ALLOWED_BY: Partial<Record<AuditRecord['by'], string>> = {
  rule: 'allowed by a rule',
  'earlier-approval': 'allowed earlier in this run',
};

const OUTCOMES = { ok: 'dim', error: 'red', invalid: 'red', denied: 'yellow', unknown: 'yellow' } as const;

type Style = Parameters<typeof styleText>[0];

/** Text in a style, where stderr can show one. */
export const styled = (style: Style, text: string) => styleText(style, text, { stream: process.stderr });

/** Shows a run's events as they come: the answer on stdout, and all else on stderr. */
export class Transcript {
  /** The stream whose last line is not finished. */
  #open: NodeJS.WriteStream | undefined;
  #hasStatus = false;
  #depth = 0;
  /** Held back until more text follows, so that no line ending is split and no reply ends in blank lines. */
  #space = '';
  /** The end of the unfinished line, where an emoji may have begun. */
  #tail = '';
  /** The call that the last line was about. */
  #lastCall: string | undefined;
  readonly #names = new Map<string, string>();

  readonly show = (event: RunEvent): void => {
    switch (event.type) {
      case 'start':
        this.#status(`reading ${event.promptTokens} tokens`);
        break;
      case 'text':
        this.#stream(process.stdout, event.text);
        break;
      case 'reasoning':
        this.#stream(process.stderr, event.text);
        break;
      case 'call-start':
        this.#status(`writing a call to ${event.name}`);
        break;
      case 'call':
        this.#call(event.call.id, event.call.name, event.call.arguments);
        break;
      case 'decision': {
        const { callId, name, arguments: args, decision, by } = event.record;
        // A resumed call was written in another process.
        if (!this.#names.has(callId)) this.#call(callId, name, args);
        if (decision === 'allow' && ALLOWED_BY[by]) this.#about(callId, 'green', ALLOWED_BY[by]);
        break;
      }
      case 'tool-start':
        this.#status(`running ${event.name}`);
        break;
      case 'tool-progress': {
        const { id, progress, total, message = '' } = event;
        this.#status(`running ${this.#names.get(id)}: ${progress}${total ? ` of ${total}` : ''} ${message}`);
        break;
      }
      case 'tool-result':
        this.#result(event);
        break;
      case 'compaction-start':
        this.#status('summarising older turns');
        break;
      case 'compaction':
        this.#line(styled('dim', `${event.messages} older messages were summarised.`));
        break;
      case 'sub-agent':
        this.#nested(event);
        break;
      case 'warning':
        this.endLine();
        showWarning(event.warning);
        break;
      case 'finish':
      case 'approval-request':
        this.endLine();
        break;
    }
  };

  /** Leaves the cursor at the start of an empty line. */
  endLine(): void {
    if (this.#hasStatus) process.stderr.write('\r\x1b[K');
    this.#open?.write('\n');
    this.#hasStatus = false;
    this.#open = undefined;
    this.#space = '';
    this.#tail = '';
  }

  /** A sub-agent's calls are indented. Its text is not the answer, and is seen as its call's result. */
  #nested({ event }: SubAgentEvent): void {
    if (event.type === 'text' || event.type === 'reasoning') return;
    this.#depth++;
    this.show(event);
    this.#depth--;
  }

  #stream(stream: NodeJS.WriteStream, piece: string): void {
    const text = this.#open === stream ? this.#space + piece : piece.replace(/^[\r\n]+/, '');
    const body = text.trimEnd();
    if (this.#open !== stream) {
      if (!text) return;
      this.endLine();
    }
    const shown = printable(body, this.#tail);
    stream.write(stream === process.stderr ? styled('dim', shown) : shown);
    this.#tail = (this.#tail + body).slice(-TAIL_LENGTH);
    this.#open = stream;
    this.#space = text.slice(body.length);
  }

  #call(id: string, name: string, args: string): void {
    this.#names.set(id, name);
    this.#lastCall = id;
    this.#line(`${styled('cyan', `> ${printableLine(name)}`)} ${preview(args)}`);
  }

  #result({ call, status, content }: CallOutcome): void {
    if (!this.#names.has(call.id)) this.#call(call.id, call.name, call.arguments);
    this.#about(call.id, OUTCOMES[status], status === 'ok' ? `= ${preview(content)}` : preview(content));
  }

  /** A line under a call, which names the call unless it comes straight after it. */
  #about(id: string, style: Style, text: string): void {
    const name = id === this.#lastCall ? '' : `${printableLine(this.#names.get(id) ?? id)}: `;
    this.#lastCall = id;
    this.#line(`  ${styled(style, name + text)}`);
  }

  #line(text: string): void {
    this.endLine();
    console.error('    '.repeat(this.#depth) + text);
  }

  /** Says what is being waited for, on a line that the next output replaces. */
  #status(text: string): void {
    const { stderr } = process;
    if (!stderr.isTTY || process.env.TERM === 'dumb') return;
    this.endLine();
    stderr.write(styled('dim', `${printableLine(text)}...`.slice(0, (stderr.columns || 80) - 1)));
    this.#hasStatus = true;
  }
}

/** Writes each event as a line of JSON. */
export const showAsJson = (event: RunEvent) => console.log(printableJson(event));

/** The start of a text on one line, with a count of what is left out. */
function preview(text: string): string {
  const whole = text.trim();
  const start = whole.slice(0, PREVIEW_LENGTH).replace(/[\ud800-\udbff]$/, '');
  return printableProse(start) + (start === whole ? '' : `... (${whole.length - start.length} more characters)`);
}
