import { allowedCalls } from '../chat/allowed-calls.ts';
import { textWithCalls } from '../chat/calls-as-text.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { Message, ToolDefinition } from '../contracts/messages.ts';
import type { Parser } from '../contracts/parser.ts';
import { TenonError, type Warning } from '../errors.ts';

/** What a service is asked, and what its reply is held to. */
export interface Plan {
  sent: ChatRequest;
  /** The tools that may be called. */
  tools: readonly ToolDefinition[];
  maxCalls: number;
  required: boolean;
  warnings: Warning[];
}

/** Puts a request in the form that the most services follow, or refuses it. A `writer` puts past calls into the content. */
export function planOf(request: ChatRequest, writer: Parser | undefined): Plan {
  if (request.answer?.type === 'grammar') {
    throw new TenonError('unsupported', 'A model that takes messages cannot be held to a grammar.', {
      remedy: 'Ask for JSON, or use the embedded engine or a remote one.',
      param: 'answer',
    });
  }
  const { tools, unlisted, maxCalls, required } = allowedCalls(request);
  const keepsTools = request.toolChoice === 'none' && request.keepToolsInPrompt;
  const sent: ChatRequest = {
    ...request,
    messages: withOneSystemMessage(request.messages).map((message) => withCallsAsText(message, writer)),
    tools: keepsTools ? request.tools : tools,
    // Some services ignore a named choice, but follow `required` with one tool on offer.
    toolChoice: required ? 'required' : keepsTools ? 'none' : 'auto',
    parallelToolCalls: maxCalls === 1 ? false : request.parallelToolCalls,
    answer: required ? undefined : request.answer,
  };
  const message = 'The reasoning budget has no effect on a model that takes messages.';
  const warnings = request.reasoningBudget === undefined ? [] : [{ code: 'ignored_setting', message }];
  return { sent, tools: [...tools, ...unlisted], maxCalls, required, warnings };
}

function withCallsAsText(message: Message, writer: Parser | undefined): Message {
  if (!writer || message.role !== 'assistant' || !message.toolCalls?.length) return message;
  const calls = message.toolCalls.map((call) => ({ ...call, arguments: call.arguments.trim() || '{}' }));
  return { ...message, content: textWithCalls(message.content, calls, writer), toolCalls: undefined };
}

/** The service's template cannot be probed, and many drop or refuse a second system message, or a developer's. */
function withOneSystemMessage(messages: readonly Message[]): Message[] {
  const isInstruction = ({ role }: Message) => role === 'system' || role === 'developer';
  const firstTurn = messages.findIndex((message) => !isInstruction(message));
  const opening = firstTurn < 0 ? messages : messages.slice(0, firstTurn);
  const turns = messages
    .slice(opening.length)
    .map((message): Message => (isInstruction(message) ? { role: 'user', content: message.content } : message));
  if (opening.length === 0) return turns;
  return [{ role: 'system', content: opening.map(({ content }) => content).join('\n\n') }, ...turns];
}
