// The Vercel AI SDK on the embedded model: a tool call, then a typed answer.
import { languageModel } from '@tenon/ai-sdk';
import { createRuntime } from '@tenon/core';
import { standard } from '@tenon/standard';
import { generateText, Output, stepCountIs, tool } from 'ai';
import { z } from 'zod';

const runtime = await createRuntime({ plugins: [standard()] });
try {
  const { steps, output } = await generateText({
    model: languageModel(runtime),
    prompt: 'What is the temperature in Oslo?',
    tools: {
      get_temperature: tool({
        description: 'Gives the temperature in a city, in degrees Celsius',
        inputSchema: z.object({ city: z.string() }),
        execute: ({ city }) => ({ city, celsius: 17 }),
      }),
    },
    output: Output.object({ schema: z.object({ city: z.string(), celsius: z.number() }) }),
    stopWhen: stepCountIs(3),
  });
  for (const call of steps.flatMap((step) => step.toolCalls)) console.log(call.toolName, call.input);
  console.log(output);
} finally {
  await runtime.dispose();
}
