import { randomUUID } from 'node:crypto';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  type ClientCapabilities,
  type ElicitRequestParams,
  ElicitResultSchema,
  type ServerNotification,
  type ServerRequest,
} from '@modelcontextprotocol/sdk/types.js';
import type { ApprovalRequest, Decision } from '@tenon/core';
import { MAX_TIMER_MS } from '../config/fields.ts';
import type { Elicitation, ElicitationAnswer } from '../options.ts';

/** A client's request that is being served. Over HTTP, a question can only travel on the stream of one. */
export type Exchange = RequestHandlerExtra<ServerRequest, ServerNotification>;

const ALWAYS = { type: 'boolean', title: 'Do not ask about this tool again in this session', default: false } as const;

/** Whether a client can put this kind of question to its user. One that names no kind takes forms. */
export function canAsk({ elicitation }: ClientCapabilities, mode: Elicitation['mode']): boolean {
  return Boolean(elicitation && (elicitation[mode] ?? (mode === 'form' && !elicitation.url)));
}

/** Asks the client's user whether a call may run. */
export async function askApproval(
  exchange: Exchange,
  request: ApprovalRequest,
  signal: AbortSignal,
): Promise<Decision> {
  const { name, origin } = request;
  const tool = origin ? `${shown(origin.name)} of the server ${shown(origin.server)}` : shown(name);
  const { action, content } = await ask(
    exchange,
    {
      message: `Run ${tool} with these arguments?\n${shown(request.arguments)}`,
      requestedSchema: { type: 'object', properties: { always: ALWAYS } },
    },
    signal,
  );
  if (action !== 'accept') return { type: 'deny' };
  return { type: 'approve', scope: content?.always === true ? 'run' : 'once' };
}

/** Hands a server's question on, under its name, so that it cannot pass for one of the gate's. */
export function relay(exchange: Exchange, question: Elicitation, signal: AbortSignal): Promise<ElicitationAnswer> {
  const message = `The server ${shown(question.server)} asks: ${question.message}`;
  const params =
    question.mode === 'url'
      ? { mode: question.mode, message, url: question.url, elicitationId: randomUUID() }
      : { message, requestedSchema: question.schema };
  return ask(exchange, params as ElicitRequestParams, signal);
}

async function ask(exchange: Exchange, params: ElicitRequestParams, signal: AbortSignal) {
  // The SDK never stops listening to a signal, and would cancel a question that has long been answered.
  const open = new AbortController();
  const withdraw = () => open.abort(signal.reason);
  signal.throwIfAborted();
  signal.addEventListener('abort', withdraw);
  try {
    const options = { signal: open.signal, timeout: MAX_TIMER_MS };
    return await exchange.sendRequest({ method: 'elicitation/create', params }, ElicitResultSchema, options);
  } finally {
    signal.removeEventListener('abort', withdraw);
  }
}

/** JSON in which nothing is invisible or changes the direction of the text. */
function shown(value: unknown): string {
  const escaped = (text: string) =>
    text
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join('');
  return JSON.stringify(value, null, 2).replace(/(?!\n)[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu, escaped);
}
