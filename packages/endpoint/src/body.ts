import { createHash } from 'node:crypto';
import type { AnswerFormat, ChatRequest, MemoOf, Message, ToolDefinition } from '@tenon/core';
import type { ServedModel } from './models.ts';

/** The body of a chat completion. A field that is `undefined` is not sent. */
export interface Body extends Record<string, unknown> {
  messages: Record<string, unknown>[];
}

/** Fields outside OpenAI's API are sent only when the request sets them, since strict endpoints refuse them. */
export function bodyOf(request: ChatRequest, model: ServedModel, memoOf: MemoOf): Body {
  const { sampling = {}, tools = [], toolChoice } = request;
  const { reasoning_effort, ...variables } = request.templateVariables ?? {};
  return {
    model: model.id,
    messages: request.messages.map((message) => wireMessage(message, memoOf)),
    ...(tools.length > 0 && {
      tools: tools.map(wireTool),
      tool_choice: toolChoice === 'auto' ? undefined : toolChoice,
      parallel_tool_calls: request.parallelToolCalls,
    }),
    response_format: wireFormat(request.answer),
    max_tokens: request.maxTokens,
    stop: request.stop?.length ? request.stop : undefined,
    temperature: sampling.temperature ?? model.temperature,
    top_p: sampling.topP,
    top_k: sampling.topK,
    min_p: sampling.minP,
    [model.isLlamaServer ? 'repeat_penalty' : 'repetition_penalty']: sampling.repetitionPenalty,
    presence_penalty: sampling.presencePenalty,
    frequency_penalty: sampling.frequencyPenalty,
    logit_bias: sampling.logitBias,
    seed: sampling.seed,
    reasoning_effort,
    chat_template_kwargs: Object.keys(variables).length > 0 ? variables : undefined,
    stream: true,
    stream_options: { include_usage: true },
  };
}

function wireMessage(message: Message, memoOf: MemoOf): Record<string, unknown> {
  const { role, content } = message;
  if (role === 'tool') return { role, content, tool_call_id: wireId(message.toolCallId) };
  if (role !== 'assistant') return { role, content, name: message.name };
  const calls = message.toolCalls?.map(({ id, name, arguments: text }) => ({
    id: wireId(id),
    type: 'function',
    function: { name, arguments: ['', 'null'].includes(text.trim()) ? '{}' : text },
    extra_content: memoOf(id),
  }));
  const reasoning = message.reasoning || undefined;
  return { role, content, reasoning, reasoning_content: reasoning, tool_calls: calls?.length ? calls : undefined };
}

/** Mistral's templates take only ids of nine letters or digits, and no other endpoint minds them. */
const wireId = (id: string) => createHash('sha256').update(id).digest('base64').replace(/\W/g, '').slice(0, 9);

function wireTool({ name, description, parameters = { type: 'object', properties: {} }, strict }: ToolDefinition) {
  return { type: 'function', function: { name, description, parameters, strict: strict || undefined } };
}

function wireFormat(answer: AnswerFormat | undefined) {
  if (answer?.type !== 'json') return undefined;
  if (typeof answer.schema !== 'object') return { type: 'json_object' };
  return { type: 'json_schema', json_schema: { name: 'answer', schema: answer.schema } };
}
