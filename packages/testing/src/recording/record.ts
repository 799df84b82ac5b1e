import { appendFileSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  CHAT_MODEL,
  type ChatEvent,
  type ChatModel,
  type ChatRequest,
  CONTRACT_VERSION,
  type ErrorCode,
  messageOf,
  type Plugin,
  TenonError,
} from '@tenon/core';
import { defer, filter, type Observable, tap } from 'rxjs';
import {
  askedOf,
  type Header,
  isShown,
  keyOf,
  type RecordedCount,
  type RecordedReply,
  readRecording,
} from './format.ts';

/** Wraps the runtime's model, and writes its replies to a file for `replay`. An earlier recording is replaced. */
export function record(path: string): Plugin {
  return {
    name: 'record',
    contract: CONTRACT_VERSION,
    setup: (host) =>
      host.wrap(CHAT_MODEL, async (inner) => {
        // Refuses to write over anything else.
        if (statSync(path, { throwIfNoEntry: false })?.size) await readRecording(path);
        const model = await inner();
        const { id, contextLength, unsupported, countTokens } = model;
        const header: Header = {
          format: 1,
          kind: 'tenon-recording',
          model: { id, contextLength, unsupported, counts: !!countTokens },
        };
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, `${JSON.stringify(header)}\n`, { mode: 0o600 });
        const add = (entry: RecordedReply | RecordedCount) => appendFileSync(path, `${JSON.stringify(entry)}\n`);
        return {
          ...model,
          reply: (request) => recordReply(model, request, add),
          ...(countTokens && {
            async countTokens(request) {
              const tokens = await countTokens(request);
              add({ key: keyOf(askedOf(request)), tokens });
              return tokens;
            },
          }),
        };
      }),
  };
}

/** The prompt and raw text are always kept, so that a replay can be inspected. */
function recordReply(
  model: ChatModel,
  request: ChatRequest,
  add: (reply: RecordedReply) => void,
): Observable<ChatEvent> {
  return defer(() => {
    const reply: RecordedReply = { request: askedOf(request), events: [] };
    const cutShort = (code: ErrorCode, message: string) => {
      if (reply.events.at(-1)?.type !== 'finish') add({ ...reply, error: { code, message } });
    };
    return defer(() => model.reply({ ...request, inspect: true })).pipe(
      tap({
        next(event) {
          reply.events.push(event);
          if (event.type === 'finish') add(reply);
        },
        error: (error: unknown) =>
          cutShort(TenonError.isInstance(error) ? error.code : 'engine_failed', messageOf(error)),
        unsubscribe: () => cutShort('aborted', 'The reply was stopped here when it was recorded.'),
      }),
      filter((event) => isShown(event, request)),
    );
  });
}
