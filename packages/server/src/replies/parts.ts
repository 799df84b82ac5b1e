import type { ChatEvent } from '@tenon/core';
import type { ClientCall } from '../requests/calls.ts';
import type { Toolset } from '../requests/toolset.ts';

/** What a client is told of a reply. Unlike a `ChatEvent`, it is never taken back. */
export type Part =
  | Extract<ChatEvent, { type: 'reasoning' | 'text' | 'logprobs' | 'finish' }>
  /** Opens a call, with none or all of its arguments. */
  | { type: 'call-open'; call: ClientCall }
  | { type: 'call-arguments'; text: string }
  /** Only a call that was sent early can turn out not to be whole. */
  | { type: 'call-close'; whole: boolean };

export interface PartOptions {
  tools: Toolset;
  includeReasoning: boolean;
  /** Sends the arguments of pinned calls to functions as they are written. Other calls are always held until they are whole. */
  earlyCalls: boolean;
}

/** Makes the function that turns the events of one reply into its parts. */
export function createPartReader({ tools, includeReasoning, earlyCalls }: PartOptions): (event: ChatEvent) => Part[] {
  /** How much has been sent of the arguments of the call that was opened early. */
  let sent: number | undefined;

  return (event) => {
    switch (event.type) {
      case 'start':
      case 'prompt':
      case 'raw':
      case 'warning':
        return [];
      case 'reasoning':
        return includeReasoning ? [event] : [];
      case 'call-start': {
        const call = tools.clientCall({ id: event.id, name: event.name, arguments: '' });
        if (!earlyCalls || !event.pinned || call.kind !== 'function') return [];
        sent = 0;
        return [{ type: 'call-open', call }];
      }
      case 'call-delta':
        if (sent === undefined) return [];
        sent += event.text.length;
        return [{ type: 'call-arguments', text: event.text }];
      case 'call': {
        const rest: Part =
          sent === undefined
            ? { type: 'call-open', call: tools.clientCall(event.call) }
            : { type: 'call-arguments', text: event.call.arguments.slice(sent) };
        const parts: Part[] = sent === event.call.arguments.length ? [] : [rest];
        sent = undefined;
        return [...parts, { type: 'call-close', whole: true }];
      }
      case 'invalid-call':
        if (sent === undefined) return [];
        sent = undefined;
        return [{ type: 'call-close', whole: false }];
      default:
        return [event];
    }
  };
}
