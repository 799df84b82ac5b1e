import type { ChatEvent } from '@tenon/core';

/** What a client is told of a reply. Unlike a `ChatEvent`, it is never taken back. */
export type Part =
  | Extract<ChatEvent, { type: 'warning' | 'reasoning' | 'text' | 'logprobs' | 'finish' }>
  /** Opens a call, with none or all of its arguments. */
  | { type: 'call-open'; id: string; name: string; arguments: string }
  | { type: 'call-arguments'; text: string }
  /** Only a call that was sent early can turn out not to be whole. */
  | { type: 'call-close'; whole: boolean };

export interface PartOptions {
  includeReasoning: boolean;
  /** Sends the arguments of pinned calls as they are written. Other calls are always held until they are whole. */
  earlyCalls: boolean;
}

/** Makes the function that turns the events of one reply into its parts. */
export function createPartReader({ includeReasoning, earlyCalls }: PartOptions): (event: ChatEvent) => Part[] {
  /** How much has been sent of the arguments of the call that was opened early. */
  let sent: number | undefined;
  /** Whitespace that may prove to be only the padding around calls. It is undefined once there is other text. */
  let padding: string | undefined = '';
  let hasCalls = false;

  return (event) => {
    switch (event.type) {
      case 'start':
        return [];
      case 'reasoning':
        return includeReasoning ? [event] : [];
      case 'text': {
        if (padding === undefined) return [event];
        const text = padding + event.text;
        padding = event.text.trim() === '' ? text : undefined;
        return padding === undefined ? [{ type: 'text', text }] : [];
      }
      case 'call-start':
        if (!earlyCalls || !event.pinned) return [];
        sent = 0;
        return [{ type: 'call-open', id: event.id, name: event.name, arguments: '' }];
      case 'call-delta':
        if (sent === undefined) return [];
        sent += event.text.length;
        return [{ type: 'call-arguments', text: event.text }];
      case 'call': {
        const rest: Part =
          sent === undefined
            ? { type: 'call-open', ...event.call }
            : { type: 'call-arguments', text: event.call.arguments.slice(sent) };
        const parts: Part[] = sent === event.call.arguments.length ? [] : [rest];
        sent = undefined;
        padding = '';
        hasCalls = true;
        return [...parts, { type: 'call-close', whole: true }];
      }
      case 'invalid-call':
        if (sent === undefined) return [];
        sent = undefined;
        return [{ type: 'call-close', whole: false }];
      case 'finish':
        return padding && !hasCalls ? [{ type: 'text', text: padding }, event] : [event];
      default:
        return [event];
    }
  };
}
