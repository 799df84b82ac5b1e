import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { tool } from '@tenon/core';
import { otel } from '@tenon/otel';
import { expect, test } from 'vitest';
import { aborted, callText, scripted, spyTool } from '../../core/test/support.ts';

async function traced(script, tools) {
  const exporter = new InMemorySpanExporter();
  const tracerProvider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const { runtime } = await scripted(script, { tools, plugins: [otel({ tracerProvider })] });
  return { runtime, spans: () => exporter.getFinishedSpans() };
}

test('a run is a span that holds its replies and calls, and none of their text', async () => {
  const { runtime, spans } = await traced([callText('note', { text: 'secret' }), 'Done.'], [spyTool('note')]);
  const { usage } = await runtime.run('A secret', { sampling: { temperature: 0 } }).result();
  expect(spans().map(({ name }) => name)).toEqual([
    'chat scripted',
    'execute_tool note',
    'chat scripted',
    'invoke_agent',
  ]);
  const [chat, call, , run] = spans();
  expect([chat, call].map((span) => span.parentSpanContext.spanId)).toEqual(Array(2).fill(run.spanContext().spanId));
  expect(chat.attributes).toMatchObject({
    'gen_ai.request.temperature': 0,
    'gen_ai.response.finish_reasons': ['tool_call'],
  });
  expect(run.attributes['gen_ai.usage.output_tokens']).toBe(usage.completionTokens);
  expect(run.attributes).toMatchObject({
    'tenon.run.id': expect.any(String),
    'gen_ai.usage.reasoning.output_tokens': 0,
  });
  expect(Object.keys(run.attributes)).not.toContain('gen_ai.conversation.id');
  expect(run.events[0].attributes['tenon.decision']).toBe('allow');
  expect(JSON.stringify(spans().map(({ attributes, events }) => [attributes, events]))).not.toContain('secret');
});

test('a refused request and an abandoned run end their spans as errors', async () => {
  const slow = tool({ name: 'note', execute: (_, { signal }) => aborted(signal) });
  const { runtime, spans } = await traced([callText('note')], [slow]);
  await expect(runtime.chat({ messages: [] }).result()).rejects.toThrow();
  for await (const event of runtime.run('Go')) if (event.type === 'tool-start') break;
  expect(spans().map(({ attributes }) => attributes['error.type'])).toEqual([
    'invalid_request',
    undefined,
    'aborted',
    'aborted',
  ]);
});
