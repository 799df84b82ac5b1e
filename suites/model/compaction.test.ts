// A session of ten times the context on the real model. Its last call needs a fact that only the summaries still hold.
import { createRuntime, type ToolChoice, tool } from '@tenon/core';
import { standard } from '@tenon/standard';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';

const CONTEXT = 1024;
const GOODS = ['hammers', 'chisels', 'saws', 'drills', 'clamps', 'files', 'planes', 'pliers', 'screws', 'nails'];
const report = (shelf: number) =>
  GOODS.map((name, row) => `Row ${row + 1} of shelf ${shelf} holds ${name}. They are dry, counted and in order.`).join(
    '\n',
  );

test('a conversation of ten times the context ends with a right call', async () => {
  const booked: unknown[] = [];
  const tools = [
    tool({
      name: 'inspect_shelf',
      description: 'Gives the report on a shelf.',
      parameters: z.object({ shelf: z.int() }),
      execute: ({ shelf }) => report(shelf),
    }),
    tool({
      name: 'book_delivery',
      description: 'Books a delivery.',
      parameters: z.object({ customer_number: z.string(), city: z.string() }),
      execute: (args) => `Booked as delivery ${booked.push(args)}.`,
    }),
  ];
  const runtime = await createRuntime({ plugins: standard(undefined, { contextLength: CONTEXT }), tools });
  onTestFinished(() => runtime.dispose());
  const session = runtime.session();
  let compactions = 0;
  const say = (text: string, toolChoice: ToolChoice = 'auto') =>
    session.run(text, { toolChoice, maxTokens: 48, maxSteps: 2, parallelToolCalls: false }).forEach((event) => {
      if (event.type === 'compaction') compactions++;
    });
  const recorded = async () => (await runtime.render({ messages: (await session.read()).messages })).promptTokens ?? 0;

  await say('We are checking the warehouse today. My shop is in Lisbon.', 'none');
  await say('My customer number is K-7291. Remember it.', 'none');
  // Once this small model picks a wrong tool it repeats itself, so only the last call is left to its choice.
  for (let shelf = 1; (await recorded()) < 10 * CONTEXT; shelf++)
    await say(`Inspect shelf ${shelf}.`, { name: 'inspect_shelf' });
  const { context } = await session.read();
  expect(context.filter(({ role, content }) => role === 'user' && content.includes('K-7291'))).toEqual([]);
  await say('Now book a delivery to the city of my shop, with my customer number.');

  console.log(`${await recorded()} tokens in a context of ${CONTEXT}, with ${compactions} compactions`);
  expect(booked).toEqual([{ customer_number: 'K-7291', city: 'Lisbon' }]);
}, 900_000);
