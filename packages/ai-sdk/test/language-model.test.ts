import { constraints } from '@tenon/constraints';
import { createRuntime, TenonError } from '@tenon/core';
import { hermes } from '@tenon/parser-hermes';
import { reasoning } from '@tenon/reasoning';
import { scriptedModel } from '@tenon/testing';
import { generateText, Output, stepCountIs, streamText, tool } from 'ai';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { languageModel } from '../src/index.ts';

globalThis.AI_SDK_LOG_WARNINGS = false;

async function scripted(script, options = {}, runtimeOptions = {}) {
  const engine = scriptedModel(script, options);
  const runtime = await createRuntime({
    plugins: [engine, constraints(), hermes(), reasoning()],
    reasoningParser: false,
    ...runtimeOptions,
  });
  onTestFinished(() => runtime.dispose());
  return { model: languageModel(runtime), requests: engine.requests, runtime };
}

const call = (name, input) => `<tool_call>\n{"name": "${name}", "arguments": ${JSON.stringify(input)}}\n</tool_call>`;
const weather = tool({
  description: 'The weather in a city',
  inputSchema: z.object({ city: z.string() }),
  execute: async ({ city }) => ({ city, sky: 'clear' }),
});

async function partsOf(result) {
  const parts = [];
  for await (const part of result.fullStream) parts.push(part);
  return parts;
}
const shapeOf = (parts) =>
  parts
    .map((part) => part.type)
    .filter((type, index, types) => type !== types[index - 1] && /^(text|reasoning|tool|error)/.test(type));

async function* endless() {
  for (;;) yield 'more ';
}

describe('generateText', () => {
  test('gives the text, the finish reason and the usage', async () => {
    const { model, requests } = await scripted(['Oak.']);
    const result = await generateText({ model, system: 'Be brief.', prompt: 'Name a tree.' });
    expect(result).toMatchObject({ text: 'Oak.', finishReason: 'stop', warnings: [] });
    expect(result.usage).toMatchObject({ inputTokens: requests[0].promptIds.length, outputTokens: 4 });
    expect(requests[0].prompt).toContain('system\nBe brief.<|im_end|>\n<|im_start|>user\nName a tree.');
  });

  test('runs a tool loop, and shows the model its calls and their results', async () => {
    const calls = `${call('weather', { city: 'Oslo' })}\n${call('weather', { city: 'Rome' })}`;
    const { model, requests } = await scripted([calls, 'Both are clear.']);
    const result = await generateText({ model, tools: { weather }, stopWhen: stepCountIs(3), prompt: 'Weather?' });
    expect(result.text).toBe('Both are clear.');
    expect(result.steps[0].finishReason).toBe('tool-calls');
    expect(result.steps[0].toolCalls.map(({ input }) => input.city)).toEqual(['Oslo', 'Rome']);
    expect(requests[1].prompt).toContain(call('weather', { city: 'Rome' }));
    expect(requests[1].prompt).toContain('<tool_response>\n{"city":"Oslo","sky":"clear"}');
    expect(requests[1].prompt).not.toContain('$schema');
  });

  test('ends a tool loop in structured output', async () => {
    const { model, requests } = await scripted([call('weather', { city: 'Oslo' }), '{"umbrella": false}']);
    const output = Output.object({ schema: z.object({ umbrella: z.boolean() }) });
    const result = await generateText({ model, tools: { weather }, output, stopWhen: stepCountIs(3), prompt: 'Oslo?' });
    expect(result.output).toEqual({ umbrella: false });
    expect(JSON.stringify(requests[1].grammar)).toContain('umbrella');
    expect(requests[0].prompt).toMatch(/as JSON that fits this schema: .*umbrella/);
  });

  test('lets the model mend a call to a tool that does not exist', async () => {
    const { model, requests } = await scripted([call('wether', { city: 'Oslo' }), 'Sorry.']);
    const result = await generateText({ model, tools: { weather }, stopWhen: stepCountIs(2), prompt: 'Oslo?' });
    expect(result.steps[0].providerMetadata.tenon.problems).toEqual(['unknown_tool']);
    expect(requests[1].prompt).toContain("unavailable tool 'wether'");
  });

  test('keeps reasoning apart from the answer', async () => {
    const { model } = await scripted(['<think>Trees.</think>Oak.'], {}, { reasoningParser: 'qwen3' });
    expect(await generateText({ model, prompt: 'A tree?' })).toMatchObject({ reasoningText: 'Trees.', text: 'Oak.' });
  });

  test("passes on the SDK's settings and Tenon's own", async () => {
    const { model, requests } = await scripted(['abcdef']);
    const sampling = { temperature: 0.5, topP: 0.9, topK: 7, presencePenalty: 1, frequencyPenalty: -1, seed: 3 };
    const providerOptions = { tenon: { sampling: { minP: 0.1, temperature: 2 } } };
    const result = await generateText({
      model,
      prompt: 'x',
      ...sampling,
      maxOutputTokens: 3,
      stopSequences: ['!'],
      providerOptions,
    });
    expect(result).toMatchObject({ text: 'abc', finishReason: 'length' });
    expect(requests[0]).toMatchObject({ sampling: { ...sampling, minP: 0.1 }, stop: ['!'] });
  });

  test('warns of each thing that has no effect, and goes on without it', async () => {
    const { model, requests } = await scripted(['Oak.'], { unsupported: ['seed'] });
    const { warnings } = await generateText({
      model,
      prompt: 'x',
      seed: 1,
      providerOptions: { tenon: { strictness: 1 } },
      tools: {
        search: { type: 'provider', id: 'other.search', args: {}, inputSchema: z.object({}) },
        weather: { ...weather, inputExamples: [{ input: { city: 'Oslo' } }] },
      },
    });
    expect(warnings.map(({ type, feature }) => `${type}: ${feature}`)).toEqual([
      'unsupported: providerOptions.tenon.strictness',
      'unsupported: seed',
      'unsupported: provider tool other.search',
      'unsupported: inputExamples of weather',
    ]);
    expect(requests[0].sampling.seed).toBeUndefined();
  });

  test('tells the model of denied calls, and of results that it cannot see', async () => {
    const { model, requests } = await scripted(['Oh.']);
    const outputs = [
      { type: 'execution-denied', reason: 'Too costly.' },
      {
        type: 'content',
        value: [
          { type: 'text', text: 'A chart' },
          { type: 'image-data', data: 'AA==', mediaType: 'image/png' },
        ],
      },
    ];
    const ids = (index) => ({ toolCallId: `call${index}`, toolName: 'weather' });
    const { warnings } = await generateText({
      model,
      messages: [
        { role: 'user', content: 'x' },
        {
          role: 'assistant',
          content: outputs.map((_, index) => ({ type: 'tool-call', ...ids(index), input: '{broken' })),
        },
        { role: 'tool', content: outputs.map((output, index) => ({ type: 'tool-result', ...ids(index), output })) },
      ],
    });
    expect(requests[0].prompt).toContain('The call was denied: Too costly.');
    expect(requests[0].prompt).toContain('A chart\n[image-data left out]');
    expect(warnings).toMatchObject([{ feature: 'image-data in a tool result' }]);
  });

  test('refuses a file in the prompt', async () => {
    const { model } = await scripted([]);
    const content = [{ type: 'file', data: Uint8Array.of(1), mediaType: 'application/pdf' }];
    await expect(generateText({ model, messages: [{ role: 'user', content }] })).rejects.toThrow(/application\/pdf/);
  });

  test("rejects with the runtime's refusal", async () => {
    const { model } = await scripted([], { contextLength: 30 });
    await expect(generateText({ model, prompt: 'long '.repeat(20) })).rejects.toMatchObject({
      code: 'context_overflow',
    });
  });

  test('lets the SDK try again while the engine is busy', async () => {
    const { model } = await scripted([new TenonError('busy', 'Full.')]);
    const prompt = [{ role: 'user', content: [{ type: 'text', text: 'x' }] }];
    await expect(model.doGenerate({ prompt })).rejects.toMatchObject({ isRetryable: true, cause: { code: 'busy' } });
  });
});

describe('streamText', () => {
  test('streams text, and a pinned call as it is written', async () => {
    const { model } = await scripted([`Let me see.\n${call('weather', { city: 'Oslo' })}`]);
    const parts = await partsOf(
      streamText({ model, tools: { weather: { ...weather, strict: true } }, prompt: 'Oslo?' }),
    );
    const deltas = parts.filter(({ type }) => type === 'tool-input-delta');
    expect(shapeOf(parts).join(' ')).toBe(
      'text-start text-delta text-end tool-input-start tool-input-delta tool-input-end tool-call tool-result',
    );
    expect(deltas.length).toBeGreaterThan(1);
    expect(JSON.parse(deltas.map(({ delta }) => delta).join(''))).toEqual({ city: 'Oslo' });
  });

  test('never opens a call that turns out broken, and keeps its text', async () => {
    const broken = '<tool_call>\n{"name": "weather", "arguments": {"city": Oslo}}\n</tool_call>';
    const { model } = await scripted([broken]);
    const result = streamText({ model, tools: { weather }, prompt: 'Oslo?' });
    expect(shapeOf(await partsOf(result))).toEqual(['text-start', 'text-delta', 'text-end']);
    expect(await result.text).toBe(broken);
    expect((await result.providerMetadata).tenon.problems).toEqual(['malformed_call']);
  });

  test('streams partial structured output', async () => {
    const { model } = await scripted(['{"trees": ["oak", "ash"]}']);
    const output = Output.object({ schema: z.object({ trees: z.array(z.string()) }) });
    const partials = [];
    for await (const partial of streamText({ model, output, prompt: 'x' }).partialOutputStream) partials.push(partial);
    expect(partials).toContainEqual({ trees: ['oak'] });
    expect(partials.at(-1)).toEqual({ trees: ['oak', 'ash'] });
  });

  test('reports a failure in mid-reply as an error part, where generateText rejects', async () => {
    const failure = new TenonError('engine_failed', 'It broke.');
    const { model } = await scripted(async function* () {
      yield 'So';
      throw failure;
    });
    const parts = await partsOf(streamText({ model, prompt: 'x', onError() {} }));
    expect(parts).toContainEqual({ type: 'error', error: failure });
    await expect(generateText({ model, prompt: 'x' })).rejects.toBe(failure);
  });

  test('stops the model on abort, and the SDK sees an abort', async () => {
    const { model, runtime } = await scripted(endless);
    const controller = new AbortController();
    const result = streamText({
      model,
      prompt: 'x',
      abortSignal: controller.signal,
      onChunk: () => controller.abort(),
    });
    expect((await partsOf(result)).at(-1).type).toBe('abort');
    await expect.poll(() => runtime.model.load().running).toBe(0);
  });

  test('stops the model when the stream is cancelled', async () => {
    const { model, requests } = await scripted(endless);
    const { stream } = await model.doStream({ prompt: [{ role: 'user', content: [{ type: 'text', text: 'x' }] }] });
    await stream.cancel();
    expect(requests[0].signal.aborted).toBe(true);
  });
});
