import { LRUCache } from 'lru-cache';
import { finalize, firstValueFrom } from 'rxjs';
import { chooseParsers } from '../chat/choose-parsers.ts';
import { checkOptions, type KnownOptions } from '../check-options.ts';
import type { ChatModel } from '../contracts/chat-model.ts';
import type { MessageBackend, MessageModelOptions } from '../contracts/message-backend.ts';
import type { Json } from '../contracts/messages.ts';
import { TenonError } from '../errors.ts';
import { abortable } from '../event-stream.ts';
import { CONTRACT_VERSION, type Plugin, type Services } from '../host/plugin.ts';
import { CHAT_MODEL, PARSER, PARSER_CHOICE, REASONING_PARSER } from '../host/services.ts';
import { failures, retries } from './failures.ts';
import { planOf } from './plan.ts';
import { type MessageModel, reply } from './reply.ts';

const KNOWN: KnownOptions<MessageModelOptions> = {
  contextLength: 'number',
  stallTimeoutMs: 'number',
  retries: 'number',
};
/** The longest delay that a timer takes. */
const MAX_WHOLE_NUMBER = 2 ** 31 - 1;
const USUAL_CLOSER = '</think>';
const HEALTH_TIMEOUT_MS = 5000;
const MAX_MEMO_CHARACTERS = 2 ** 24;

/**
 * A plugin that makes a service which takes messages the runtime's model. It adds what all such services need: error
 * codes, retries, call ids, limits, and the rescue of calls that arrive as text. Each runtime gets its own back end.
 */
export function messageModel(name: string, backendOf: () => MessageBackend, options: MessageModelOptions = {}): Plugin {
  checkOptions('messageModel()', options, KNOWN);
  for (const [param, value] of Object.entries(options)) {
    const least = param === 'retries' ? 0 : 1;
    if (value === undefined || (Number.isInteger(value) && value >= least && value <= MAX_WHOLE_NUMBER)) continue;
    const remedy = `Give a whole number from ${least} to ${MAX_WHOLE_NUMBER}.`;
    throw new TenonError('invalid_config', `${param} is ${value}.`, { remedy, param });
  }
  return {
    name,
    contract: CONTRACT_VERSION,
    setup: (host) => host.provide(CHAT_MODEL, (services) => assemble(backendOf(), options, services, host.signal)),
  };
}

async function assemble(
  backend: MessageBackend,
  options: MessageModelOptions,
  services: Services,
  signal: AbortSignal,
): Promise<ChatModel> {
  const { stallTimeoutMs = 120_000, retries: tries = 2 } = options;
  const memos = new LRUCache<string, { memo: Json }>({
    maxSize: MAX_MEMO_CHARACTERS,
    sizeCalculation: (kept, callId) => callId.length + JSON.stringify(kept).length,
  });
  const parsers = await parsersOf(services);
  const opening = abortable([signal], (signal) => backend.open(signal));
  const served = await firstValueFrom(opening.pipe(failures(backend, stallTimeoutMs), retries(tries)));
  const model: MessageModel = {
    ...parsers,
    writer: served.dropsPastCalls ? parsers.parser : undefined,
    label: backend.label,
    backend,
    stallTimeoutMs,
    retries: tries,
    keepMemo: (callId, memo) => memos.set(callId, { memo }),
    memoOf: (callId) => memos.get(callId)?.memo,
  };

  let running = 0;
  return {
    id: served.id,
    contextLength: options.contextLength ?? served.contextLength,
    unsupported: backend.unsupported,
    toolCallParser: model.parser?.names[0],
    reasoningParser: model.reasoningParser?.names[0],
    reply: (request) =>
      abortable([signal], () => {
        running++;
        return reply(request, model).pipe(finalize(() => running--));
      }),
    render: async (request) => ({ prompt: backend.render(planOf(request, model.writer).sent, model.memoOf) }),
    async checkHealth() {
      const ping = abortable([signal], async (signal) => backend.ping?.(signal));
      await firstValueFrom(ping.pipe(failures(backend, HEALTH_TIMEOUT_MS))).catch((error: Error) => {
        throw new TenonError('engine_unavailable', error.message);
      });
    },
    load: () => ({ running, waiting: 0 }),
  };
}

/** With no template to go by, the content is read only if the user names a parser. */
async function parsersOf(services: Services) {
  const [parsers, reasoningParsers, choice = {}] = await Promise.all([
    services.all(PARSER),
    services.all(REASONING_PARSER),
    services.find(PARSER_CHOICE),
  ]);
  const chosen = chooseParsers({ parsers, reasoningParsers }, choice);
  // A parser that cannot read without a model's files says so now.
  chosen.parser?.createReader({ tools: [], prompt: '' });
  const thinkers =
    choice.reasoningParser === undefined && !chosen.parser?.readsReasoning
      ? reasoningParsers.filter(({ pairsWith }) => !pairsWith)
      : [];
  const unnamed = { parsers: choice.toolCallParser === undefined ? parsers : [], reasoningParsers: thinkers };
  if (!chosen.parser || thinkers.length === 0) return { ...chosen, unnamed };
  // A call that the model only thinks about must not be rescued, so a thought in the family's form, or the usual one, is separated.
  const { names } = chosen.parser;
  const reasoningParser =
    thinkers.find((one) => one.names.some((name) => names.includes(name))) ??
    thinkers.findLast(({ closer }) => closer === USUAL_CLOSER);
  return { ...chosen, reasoningParser, unnamed };
}
