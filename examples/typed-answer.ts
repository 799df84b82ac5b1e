// A tool whose arguments are typed by zod, and a run that ends in a typed answer.
import { createRuntime, tool } from '@tenon/core';
import { standard } from '@tenon/standard';
import { z } from 'zod';

const stock = new Map([['hammer', 12]]);
const countStock = tool({
  name: 'count_stock',
  description: 'How many of a product are in stock.',
  parameters: z.object({ product: z.enum(['hammer', 'chisel']) }),
  execute: ({ product }) => stock.get(product) ?? 0,
});

const runtime = await createRuntime({ plugins: standard(), tools: [countStock] });
const result = await runtime
  .run('How many hammers are in stock?', {
    answer: z.object({ product: z.string(), count: z.int() }),
    prepareStep: ({ step }) => ({ toolChoice: step === 1 ? 'required' : 'none' }),
    parallelToolCalls: false,
  })
  .result();
if (result.status === 'done') console.log(`${result.answer.product}: ${result.answer.count}`);
await runtime.dispose();
