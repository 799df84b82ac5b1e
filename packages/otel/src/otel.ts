import { type Context, context, SpanKind, type TracerProvider, trace } from '@opentelemetry/api';
import { CHAT_OPERATOR, CONTRACT_VERSION, checkOptions, type Plugin, RUN_OPERATOR } from '@tenon/core';
import { chatAttributes, recordChat, recordRun } from './attributes.ts';
import { inSpan } from './in-span.ts';

/** Where spans go. */
export interface OtelOptions {
  /** The default is the global provider. */
  tracerProvider?: TracerProvider | undefined;
}

/** Emits OpenTelemetry GenAI spans for runs, replies and tool calls. They hold no prompts, arguments or results. */
export function otel(options: OtelOptions = {}): Plugin {
  checkOptions('otel()', options, { tracerProvider: 'object' });
  const { tracerProvider = trace.getTracerProvider() } = options;
  return {
    name: 'otel',
    contract: CONTRACT_VERSION,
    setup(host) {
      const tracer = tracerProvider.getTracer('@tenon/otel');
      const runs = new Map<string | undefined, Context>();

      host.provide(RUN_OPERATOR, () => ({ model, runId }) => {
        const attributes = {
          'gen_ai.operation.name': 'invoke_agent',
          'gen_ai.provider.name': 'tenon',
          'gen_ai.request.model': model,
          // Not `gen_ai.conversation.id`: a conversation outlives a run, and the conventions forbid a made-up id there.
          'tenon.run.id': runId,
        };
        const caller = context.active();
        return inSpan(() => {
          const span = tracer.startSpan('invoke_agent', { kind: SpanKind.INTERNAL, attributes }, caller);
          const inside = trace.setSpan(caller, span);
          runs.set(runId, inside);
          const { record, endTools } = recordRun(span, tracer, inside);
          const close = () => {
            runs.delete(runId);
            endTools();
          };
          return { span, record, close };
        });
      });

      host.provide(CHAT_OPERATOR, () => (reply) => {
        const caller = runs.get(reply.runId) ?? context.active();
        return inSpan(() => {
          const options = { kind: SpanKind.INTERNAL, attributes: chatAttributes(reply) };
          const span = tracer.startSpan(`chat ${reply.model}`, options, caller);
          return { span, record: recordChat(span) };
        });
      });
    },
  };
}
