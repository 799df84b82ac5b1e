// With a real model at temperature 1, every required or named reply that finishes is valid calls.
import assert from 'node:assert/strict';
import { type ChatRequest, createRuntime } from '@tenon/core';
import { standard } from '@tenon/standard';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { afterAll, test } from 'vitest';
import { REQUESTS, TOOLS } from './reply-tools.ts';

const REPLIES_EACH = 25;
const CHOICES = ['required' as const, ...TOOLS.map(({ name }) => ({ name }))];

const ajv = formats.default(new Ajv2020({ allowUnionTypes: true }));
const validators = new Map(TOOLS.map(({ name, parameters }) => [name, ajv.compile(parameters)]));
const runtime = await createRuntime({ plugins: [standard()] });
afterAll(() => runtime.dispose());

/** Whether the reply finished. It throws if the reply, finished or not, holds anything but valid calls. */
async function finishes(toolChoice: ChatRequest['toolChoice'], seed: number): Promise<boolean> {
  const messages = [{ role: 'user' as const, content: REQUESTS[seed % REQUESTS.length] ?? '' }];
  const request = { messages, tools: TOOLS, toolChoice, sampling: { temperature: 1, seed }, maxTokens: 256 };
  const { message, finishReason } = await runtime.chat(request).result();
  const calls = message.toolCalls ?? [];
  for (const call of calls) {
    assert(validators.get(call.name)?.(JSON.parse(call.arguments)), `Seed ${seed}: ${call.name} ${call.arguments}`);
  }
  if (finishReason === 'length') return false;
  assert.deepEqual([finishReason, message.content, calls.length > 0], ['tool-calls', '', true], `Seed ${seed}`);
  if (typeof toolChoice === 'object')
    assert.deepEqual(
      calls.map((call) => call.name),
      [toolChoice.name],
    );
  return true;
}

for (const choice of CHOICES) {
  test(`${REPLIES_EACH} replies are valid calls with the choice ${JSON.stringify(choice)}`, async () => {
    let [finished, seed] = [0, 0];
    while (finished < REPLIES_EACH) {
      assert(seed < 2 * REPLIES_EACH, `Only ${finished} of ${seed} replies finished.`);
      const replies = Array.from({ length: REPLIES_EACH - finished }, () => finishes(choice, seed++));
      finished += (await Promise.all(replies)).filter(Boolean).length;
    }
    if (seed > finished) console.log(`      ${seed - finished} more were cut off at the length limit`);
  });
}
