import { type Attributes, type Context, type Span, type Tracer, trace } from '@opentelemetry/api';
import type { ChatContext, ChatEvent, ReplyUsage, RunEvent } from '@tenon/core';
import { fail } from './in-span.ts';

/** What is known of a reply before it starts. */
export function chatAttributes({ model, request }: ChatContext): Attributes {
  const { sampling = {} } = request;
  return {
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': 'tenon',
    'gen_ai.request.model': model,
    'gen_ai.request.max_tokens': request.maxTokens,
    'gen_ai.request.temperature': sampling.temperature,
    'gen_ai.request.top_p': sampling.topP,
    'gen_ai.request.top_k': sampling.topK,
    'gen_ai.request.seed': sampling.seed,
    'gen_ai.request.presence_penalty': sampling.presencePenalty,
    'gen_ai.request.frequency_penalty': sampling.frequencyPenalty,
    'gen_ai.output.type': request.answer?.type === 'json' ? 'json' : undefined,
  };
}

/** Writes a reply's end to its span. */
export function recordChat(span: Span): (event: ChatEvent) => void {
  return (event) => {
    if (event.type !== 'finish') return;
    const reason = event.reason === 'tool-calls' ? 'tool_call' : event.reason;
    span.setAttributes({ ...usageAttributes(event.usage), 'gen_ai.response.finish_reasons': [reason] });
  };
}

/** Writes a run's decisions and end to its span, and gives each call that runs a span inside it. */
export function recordRun(span: Span, tracer: Tracer, inside: Context): RunRecorder {
  const tools = new Map<string, Span>();
  const subAgents = new Map<string, RunRecorder>();
  const endTool = (id: string, status: string): void => {
    subAgents.get(id)?.endTools(status);
    subAgents.delete(id);
    const tool = tools.get(id);
    if (tool && status !== 'ok') fail(tool, status);
    tool?.end();
    tools.delete(id);
  };
  return {
    record(event: RunEvent): void {
      if (event.type === 'decision') {
        const { callId, name, decision, by } = event.record;
        span.addEvent('tenon.decision', {
          ...toolAttributes(callId, name),
          'tenon.decision': decision,
          'tenon.by': by,
        });
      } else if (event.type === 'tool-start') {
        const attributes = { ...toolAttributes(event.id, event.name), 'gen_ai.operation.name': 'execute_tool' };
        tools.set(event.id, tracer.startSpan(`execute_tool ${event.name}`, { attributes }, inside));
      } else if (event.type === 'tool-result') endTool(event.call.id, event.status);
      else if (event.type === 'sub-agent') {
        const tool = tools.get(event.id) ?? span;
        const inner = subAgents.get(event.id) ?? recordRun(tool, tracer, trace.setSpan(inside, tool));
        subAgents.set(event.id, inner);
        inner.record(event.event);
      } else if (event.type === 'done') {
        span.setAttributes({ ...usageAttributes(event.result.usage), 'tenon.run.status': event.result.status });
        // Only a sub-agent that has paused is still open, and that is no failure.
        for (const id of tools.keys()) endTool(id, 'ok');
      }
    },
    endTools(status = 'aborted'): void {
      for (const id of tools.keys()) endTool(id, status);
    },
  };
}

interface RunRecorder {
  record(event: RunEvent): void;
  endTools(status?: string): void;
}

const toolAttributes = (id: string, name: string) => ({ 'gen_ai.tool.call.id': id, 'gen_ai.tool.name': name });

const usageAttributes = (usage: ReplyUsage) => ({
  'gen_ai.usage.input_tokens': usage.promptTokens,
  'gen_ai.usage.cache_read.input_tokens': usage.cachedTokens,
  'gen_ai.usage.output_tokens': usage.completionTokens,
  'gen_ai.usage.reasoning.output_tokens': usage.reasoningTokens,
});
