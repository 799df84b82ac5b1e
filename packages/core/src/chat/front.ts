import type { Observable } from 'rxjs';
import type { ChatEvent, Reply } from '../contracts/chat-events.ts';
import type { ChatModel, RenderedPrompt } from '../contracts/chat-model.ts';
import type { ChatRequest, ChatSettings } from '../contracts/chat-request.ts';
import type { ChatOperator } from '../contracts/operators.ts';
import { abortable, type EventStream, shareEvents, through } from '../event-stream.ts';
import { checkRequest } from './check-request.ts';
import { foldReply } from './fold.ts';
import { checkFields } from './known-fields.ts';
import { withDefaults } from './settings.ts';

/** A runtime's model, with the runtime's defaults, checks and operators in front of it. */
export interface RuntimeModel extends ChatModel {
  reply(request: ChatRequest): EventStream<ChatEvent, Reply>;
  render(request: ChatRequest): Promise<RenderedPrompt>;
}

/** What a runtime puts in front of any model. */
export interface Front {
  defaults: ChatSettings | undefined;
  operators: readonly ChatOperator[];
  /** Aborts when the runtime is disposed. */
  signal: AbortSignal;
}

/** One reply's events, from a request as the program gave it. Each subscription is a reply of its own. */
export function replyEvents(model: ChatModel, front: Front, given: ChatRequest, runId?: string): Observable<ChatEvent> {
  const request = withDefaults(given, front.defaults);
  return abortable([request.signal, front.signal], (signal) => {
    checkFields(given);
    checkRequest(request, model);
    return model.reply({ ...request, signal });
  }).pipe(through(front.operators.map((make) => make({ model: model.id, request, runId }))));
}

/** The model as programs see it. */
export function behindFront(model: ChatModel, front: Front): RuntimeModel {
  const checked =
    <T>(use: (request: ChatRequest) => Promise<T>) =>
    async (given: ChatRequest) => {
      checkFields(given);
      const request = withDefaults(given, front.defaults);
      checkRequest(request, model);
      return use(request);
    };
  const { id, contextLength, unsupported, toolCallParser, reasoningParser, tokens } = model;
  return {
    id,
    contextLength,
    unsupported,
    toolCallParser,
    reasoningParser,
    reply: (request) => shareEvents(replyEvents(model, front, request), foldReply, ({ type }) => type === 'finish'),
    render: checked(model.render?.bind(model) ?? ((request) => renderAsJson(model, request))),
    ...(model.countTokens && { countTokens: checked(model.countTokens.bind(model)) }),
    ...(tokens && { tokens: { ...tokens, promptIds: checked(tokens.promptIds) } }),
    ...(model.checkHealth && { checkHealth: model.checkHealth.bind(model) }),
    ...(model.load && { load: model.load.bind(model) }),
  };
}

/** All that is known of the prompt of a model that does not show it. */
async function renderAsJson(model: ChatModel, request: ChatRequest): Promise<RenderedPrompt> {
  const { messages, tools } = request;
  return { prompt: JSON.stringify({ messages, tools }, null, 2), promptTokens: await model.countTokens?.(request) };
}
