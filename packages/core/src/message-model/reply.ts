import { catchError, concatMap, defer, filter, type Observable, tap } from 'rxjs';
import type { ChatEvent } from '../contracts/chat-events.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { BackendPart, MemoOf, MessageBackend } from '../contracts/message-backend.ts';
import type { Parser } from '../contracts/parser.ts';
import { TenonError } from '../errors.ts';
import { abortable } from '../event-stream.ts';
import { callsOrAnswer } from './calls-or-answer.ts';
import { failures, retries } from './failures.ts';
import { type Plan, planOf } from './plan.ts';
import { type Readers, readParts } from './read-parts.ts';

/** All that a reply needs. */
export interface MessageModel extends Readers {
  backend: MessageBackend;
  memoOf: MemoOf;
  /** The parser that writes past calls, where the service would drop them. */
  writer: Parser | undefined;
  stallTimeoutMs: number;
  retries: number;
}

/** One reply of a service that takes messages, from the request to its events. */
export function reply(request: ChatRequest, model: MessageModel): Observable<ChatEvent> {
  return abortable([request.signal], () => {
    const plan = planOf(request, model.writer);
    const { answer } = plan.sent;
    if (answer?.type === 'json' && plan.tools.length > 0) {
      return callsOrAnswer(request, answer.schema, (simpler) => reply(simpler, model));
    }
    return eventsOf(plan, model);
  });
}

function eventsOf(plan: Plan, model: MessageModel): Observable<ChatEvent> {
  let hasBegun = false;
  return triedOnce(plan.sent, model).pipe(
    filter((part) => !('text' in part) || part.text !== ''),
    // Nothing is passed on, or taken for output, before the model's own first piece.
    heldUntilOutput,
    tap(() => {
      hasBegun = true;
    }),
    retries(model.retries, () => !hasBegun),
    readParts(plan, model),
    concatMap((event, index) => (index === 0 ? [...opening(plan, model), event] : [event])),
    catchError((error: unknown) => {
      if (!TenonError.isInstance(error) || error.code !== 'context_overflow') throw error;
      if (hasBegun) throw new TenonError('engine_failed', error.message);
      if (plan.sent.maxTokens === undefined) throw error;
      return eventsOf(withTheRestOfTheContext(plan), model);
    }),
  );
}

function triedOnce(request: ChatRequest, { backend, memoOf, stallTimeoutMs }: MessageModel): Observable<BackendPart> {
  return abortable([], async function* (signal) {
    for await (const part of backend.send({ ...request, signal }, memoOf)) {
      yield part;
      if (part.type === 'finish') return;
    }
    throw new Error('Its reply broke off');
  }).pipe(failures(backend, stallTimeoutMs));
}

function heldUntilOutput(parts: Observable<BackendPart>): Observable<BackendPart> {
  return defer(() => {
    const held: BackendPart[] = [];
    return parts.pipe(concatMap((part) => (held.push(part) && part.type === 'warning' ? [] : held.splice(0))));
  });
}

function opening({ sent, warnings }: Plan, { backend, memoOf }: MessageModel): ChatEvent[] {
  const prompt: ChatEvent[] = sent.inspect ? [{ type: 'prompt', text: backend.render(sent, memoOf) }] : [];
  return [{ type: 'start' }, ...prompt, ...warnings.map((warning) => ({ type: 'warning' as const, warning }))];
}

/** Some services count the limit against the context. Where it did not fit, the rest of the context is less. */
function withTheRestOfTheContext(plan: Plan): Plan {
  const message = `The reply may have fewer than ${plan.sent.maxTokens} tokens, since the context has no more room.`;
  const warnings = [...plan.warnings, { code: 'max_tokens_lowered', message }];
  return { ...plan, sent: { ...plan.sent, maxTokens: undefined }, warnings };
}
