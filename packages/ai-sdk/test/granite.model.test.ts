import { createRuntime } from '@tenon/core';
import { standard } from '@tenon/standard';
import { generateText, Output, stepCountIs, streamText, tool } from 'ai';
import { afterAll, expect, test } from 'vitest';
import { z } from 'zod';
import { languageModel } from '../src/index.ts';

const runtime = await createRuntime({ plugins: [standard()] });
afterAll(() => runtime.dispose());

const settings = () => ({
  model: languageModel(runtime),
  prompt: 'What is the temperature in Oslo?',
  temperature: 0,
  maxOutputTokens: 80,
  stopWhen: stepCountIs(3),
  tools: {
    get_temperature: tool({
      description: 'Gives the temperature in a city, in degrees Celsius',
      inputSchema: z.object({ city: z.string() }),
      execute: async ({ city }) => ({ city, celsius: 17 }),
    }),
  },
});

test('generateText calls a tool and answers from its result', async () => {
  const { steps, text } = await generateText(settings());
  expect(steps[0].toolCalls).toMatchObject([{ toolName: 'get_temperature', input: { city: 'Oslo' } }]);
  expect(text).toContain('17');
});

test('streamText streams the answer after the call', async () => {
  const pieces = [];
  for await (const piece of streamText(settings()).textStream) pieces.push(piece);
  expect(pieces.length).toBeGreaterThan(3);
  expect(pieces.join('')).toContain('17');
});

test('a tool loop ends in structured output', async () => {
  const output = Output.object({ schema: z.object({ city: z.string(), celsius: z.number() }) });
  expect((await generateText({ ...settings(), output })).output).toEqual({ city: 'Oslo', celsius: 17 });
});
