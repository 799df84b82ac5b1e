// OpenTelemetry spans, and a plugin that keeps an audit record of the gate's decisions.
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { createRuntime, type Plugin, TOOL_HOOKS, tool } from '@tenon/core';
import { otel } from '@tenon/otel';
import { standard } from '@tenon/standard';

const audit: Plugin = {
  name: 'audit',
  contract: 1,
  setup: (host) => host.provide(TOOL_HOOKS, () => ({ audit: (record) => console.log(JSON.stringify(record)) })),
};

const exporter = new InMemorySpanExporter();
const tracerProvider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
const runtime = await createRuntime({
  plugins: [standard(), otel({ tracerProvider }), audit],
  tools: [tool({ name: 'get_time', description: 'The current time.', execute: () => new Date().toISOString() })],
});
await runtime.run('What time is it?').result();
for (const span of exporter.getFinishedSpans()) console.log(span.name, span.attributes);
await runtime.dispose();
