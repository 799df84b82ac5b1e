import type { ChatRequest } from '../contracts/chat-request.ts';

const DEFAULT_MAX_CALLS = 16;

/** Which tools a reply may call, how many calls it may hold, and whether it must hold one. */
export function allowedCalls(request: ChatRequest) {
  const { toolChoice, tools = [], unlistedTools = [], parallelToolCalls, maxToolCalls } = request;
  const named = typeof toolChoice === 'object' ? toolChoice.name : undefined;
  return {
    tools: toolChoice === 'none' ? [] : tools.filter(({ name }) => named === undefined || name === named),
    unlisted: toolChoice === 'none' || named !== undefined ? [] : unlistedTools,
    maxCalls: named !== undefined || parallelToolCalls === false ? 1 : (maxToolCalls ?? DEFAULT_MAX_CALLS),
    required: named !== undefined || toolChoice === 'required',
  };
}
