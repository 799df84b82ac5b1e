import {
  CHAT_MODEL,
  type ChatEvent,
  type ChatModel,
  type ChatRequest,
  CONTRACT_VERSION,
  checkOptions,
  createRuntime,
  type ErrorCode,
  type Host,
  type KnownOptions,
  messageOf,
  type Plugin,
  type Runtime,
  type RuntimeOptions,
  TenonError,
  type Warning,
} from '@tenon/core';
import { concatMap, defer, type Observable } from 'rxjs';
import { fallBack } from './fall-back.ts';

/** The second model, described as for `createRuntime`, and when to use it. */
export interface FallbackOptions
  extends Pick<RuntimeOptions, 'plugins' | 'toolCallParser' | 'reasoningParser' | 'defaults'> {
  /** Whether an error of the first model is one to fall back from. The default is that it is down, busy or broken. */
  when?: ((error: unknown) => boolean) | undefined;
}

const KNOWN: KnownOptions<FallbackOptions> = {
  plugins: 'array',
  toolCallParser: true,
  reasoningParser: true,
  defaults: 'object',
  when: 'function',
};

const OUTAGES: readonly ErrorCode[] = ['engine_unavailable', 'engine_failed', 'busy'];
const isOutage = (error: unknown) => !TenonError.isInstance(error) || OUTAGES.includes(error.code);

/** Wraps the runtime's model: a reply that it cannot begin comes from a second model, with a warning. */
export function fallback(options: FallbackOptions): Plugin {
  checkOptions('fallback()', options, KNOWN);
  const { when = isOutage, ...parts } = options;
  return {
    name: 'fallback',
    contract: CONTRACT_VERSION,
    setup: (host) =>
      host.wrap(CHAT_MODEL, async (inner) => {
        const second = secondModel(parts, host);
        // Both start now, so that a mistake in either is found at once. One of them may be down.
        const [one, other] = await Promise.allSettled([inner(), second()]);
        for (const start of [one, other]) if (start.status === 'rejected' && !when(start.reason)) throw start.reason;
        if (one.status === 'fulfilled') {
          if (other.status === 'rejected') {
            host.warn({ code: 'fallback_down', message: `The second model is down. ${messageOf(other.reason)}` });
          }
          return withSecond(one.value, second, when);
        }
        if (other.status === 'rejected') throw one.reason;
        host.warn(fellBack(other.value, one.reason));
        return other.value;
      }),
  };
}

/** Starts the second model once, in a container of its own. A start that failed is tried again. */
function secondModel(parts: Omit<FallbackOptions, 'when'>, host: Host): () => Promise<ChatModel> {
  const { logger, signal, warn: onWarning, progress: onProgress } = host;
  let starting: Promise<Runtime> | undefined;
  host.onDispose(async () => (await starting?.catch(() => undefined))?.dispose());
  return async () => {
    starting ??= createRuntime({ ...parts, logger, signal, onWarning, onProgress }).catch((error: unknown) => {
      starting = undefined;
      throw error;
    });
    return (await starting).model;
  };
}

function withSecond(first: ChatModel, second: () => Promise<ChatModel>, when: (error: unknown) => boolean): ChatModel {
  const { checkHealth } = first;
  const secondReply = (request: ChatRequest, error: unknown): Observable<ChatEvent> =>
    defer(second).pipe(
      concatMap((model) => {
        const warning: ChatEvent = { type: 'warning', warning: fellBack(model, error) };
        return defer(() => model.reply(request)).pipe(
          concatMap((event) => (event.type === 'finish' ? [warning, event] : [event])),
        );
      }),
    );
  return {
    ...first,
    reply: (request) =>
      defer(() => first.reply(request)).pipe(
        fallBack((error) => (canMove(request) && when(error) ? secondReply(request, error) : undefined)),
      ),
    ...(checkHealth && { checkHealth: () => checkHealth().catch(async () => (await second()).checkHealth?.()) }),
  };
}

/** A token id means something else to another model. */
function canMove({ signal, stopIds = [], sampling, logprobs }: ChatRequest): boolean {
  const usesIds = stopIds.length > 0 || Object.keys(sampling?.logitBias ?? {}).length > 0 || logprobs !== undefined;
  return !usesIds && !signal?.aborted;
}

function fellBack({ id }: ChatModel, error: unknown): Warning {
  return { code: 'fell_back', message: `${id} answers in place of the first model, which failed. ${messageOf(error)}` };
}
