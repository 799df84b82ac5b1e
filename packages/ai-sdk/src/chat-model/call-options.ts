import type { LanguageModelV3CallOptions, LanguageModelV3Message } from '@ai-sdk/provider';
import type { AssistantMessage, ChatRequest, MemoOf, Message } from '@tenon/core';
import type { Memo } from './memo.ts';

/** A request as the options of one call of the SDK. */
export function callOptionsOf(request: ChatRequest, memoOf: MemoOf): LanguageModelV3CallOptions {
  const { sampling = {}, tools = [], toolChoice, answer } = request;
  const { temperature, topP, topK, presencePenalty, frequencyPenalty, seed } = sampling;
  const options = {
    prompt: promptOf(request.messages, memoOf),
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, parameters = { type: 'object', properties: {} }, strict }) => ({
        type: 'function',
        name,
        description,
        inputSchema: parameters,
        strict,
      })),
      toolChoice: { type: toolChoice },
    }),
    responseFormat:
      answer?.type === 'json'
        ? { type: 'json', schema: typeof answer.schema === 'object' ? answer.schema : undefined }
        : undefined,
    maxOutputTokens: request.maxTokens,
    stopSequences: request.stop?.length ? [...request.stop] : undefined,
    temperature,
    topP,
    topK,
    presencePenalty,
    frequencyPenalty,
    seed,
  };
  // The SDK's own calls pass `undefined` for what is not set, which its types do not say.
  return options as LanguageModelV3CallOptions;
}

function promptOf(messages: readonly Message[], memoOf: MemoOf): LanguageModelV3Message[] {
  const toolNames = new Map<string, string>();
  const prompt: LanguageModelV3Message[] = [];
  for (const message of messages) {
    const { role, content: text } = message;
    if (role === 'assistant') {
      for (const { id, name } of message.toolCalls ?? []) toolNames.set(id, name);
      prompt.push(assistantTurn(message, memoOf));
    } else if (role === 'tool') {
      const { toolCallId } = message;
      const toolName = toolNames.get(toolCallId) ?? '';
      const result = { type: 'tool-result', toolCallId, toolName, output: { type: 'text', value: text } } as const;
      const last = prompt.at(-1);
      // Some providers need all the results of a turn in one message.
      if (last?.role === 'tool') last.content.push(result);
      else prompt.push({ role, content: [result] });
    } else
      prompt.push(role === 'user' ? { role, content: [{ type: 'text', text }] } : { role: 'system', content: text });
  }
  return prompt;
}

function assistantTurn(
  { content, reasoning, toolCalls = [] }: AssistantMessage,
  memoOf: MemoOf,
): LanguageModelV3Message {
  const memos = toolCalls.map(({ id }) => memoOf(id) as Memo | undefined);
  const signed = memos.flatMap((memo) => memo?.thoughts ?? []);
  const thoughts = signed.length > 0 || !reasoning ? signed : [{ type: 'reasoning', text: reasoning } as const];
  const calls = toolCalls.map(({ id, name, arguments: text }, index) => ({
    type: 'tool-call' as const,
    toolCallId: id,
    toolName: name,
    input: JSON.parse(text.trim() || '{}') ?? {},
    ...(memos[index]?.providerOptions && { providerOptions: memos[index].providerOptions }),
  }));
  return {
    role: 'assistant',
    content: [...thoughts, ...(content ? [{ type: 'text', text: content } as const] : []), ...calls],
  };
}
