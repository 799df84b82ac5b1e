import type { Approver, Tool } from '@tenon/core';
import type { McpAgent } from './options.ts';

const DESCRIPTION =
  'Hands a task to an agent, which works on it with its tools and gives its answer. It remembers no earlier task.';

type Means = (callId: string) => Promise<{ tools: Tool[]; approve: Approver | undefined }>;

/** An agent as a tool. Each call is a run of its own, with the tools and the approver that `means` gives for it. */
export function agentTool(
  { runtime, name = 'ask_agent', description = DESCRIPTION, options }: McpAgent,
  means: Means,
): Tool {
  return {
    name,
    description,
    parameters: {
      type: 'object',
      properties: { task: { type: 'string', minLength: 1, description: 'The task, with all that is needed to do it' } },
      required: ['task'],
    },
    async execute({ task }, { callId, signal, progress }) {
      const { tools, approve } = await means(callId);
      const run = runtime.run(String(task), {
        ...options,
        tools: [...(options?.tools ?? []), ...tools],
        approve,
        signal,
      });
      let count = 0;
      for await (const event of run) {
        // Progress keeps a client from timing out.
        if (event.type === 'step') progress({ progress: ++count, message: `Step ${event.step}` });
        else if (event.type === 'call') progress({ progress: ++count, message: `Calling ${event.call.name}` });
        else if (event.type === 'tool-progress') progress({ progress: ++count, message: event.message });
      }
      const { status, text } = await run.result();
      if (status === 'done') return { content: text };
      return {
        content: `The agent stopped with no answer (${status}). Its calls may have run.\n${text}`.trim(),
        isError: true,
      };
    },
  };
}
