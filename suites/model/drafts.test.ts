// With float32 weights, a real model's replies are the same with drafts on and off.
import assert from 'node:assert/strict';
import { type ChatRequest, createRuntime } from '@tenon/core';
import { standard } from '@tenon/standard';
import { test } from 'vitest';
import { REQUESTS, TOOLS } from './reply-tools.ts';

/** The order of additions differs with a pass's shape, which moves a log probability by less than this. */
const TOLERANCE = 0.002;

const asking = (content: string, more: Partial<ChatRequest>) => ({
  messages: [{ role: 'user' as const, content }],
  ...more,
});
const CASES: Record<string, ChatRequest> = {
  'a free call': asking(REQUESTS[0] ?? '', { tools: TOOLS, strictLevel: 'auto' }),
  'a pinned call': asking(REQUESTS[2] ?? '', { tools: TOOLS, toolChoice: 'required' }),
  'a sampled call': asking(REQUESTS[1] ?? '', { tools: TOOLS, sampling: { temperature: 1, seed: 1 } }),
  'an edited copy': asking(`Repeat this with "two" in place of "four": ${REQUESTS[0]}`, {}),
  'prose with a penalty': asking('What is a mortise?', { sampling: { temperature: 0, frequencyPenalty: 0.5 } }),
};

async function replies(drafts: boolean) {
  const plugins = [standard(undefined, { weights: 'float32', drafts })];
  const runtime = await createRuntime({ plugins, defaults: { sampling: { temperature: 0 }, maxTokens: 48 } });
  const all = [];
  for (const request of Object.values(CASES)) {
    all.push((await runtime.chat({ ...request, logprobs: 0 }).result()).logprobs ?? []);
  }
  await runtime.dispose();
  return all;
}

const [drafted, plain] = [await replies(true), await replies(false)];
for (const [index, name] of Object.keys(CASES).entries()) {
  test(`${name} has the same tokens and probabilities with drafts as without`, () => {
    const [on = [], off = []] = [drafted[index], plain[index]];
    assert(off.length > 8, 'The reply is too short to tell.');
    assert.deepEqual(
      on.map(({ id }) => id),
      off.map(({ id }) => id),
    );
    const gap = Math.max(...on.map(({ logprob }, at) => Math.abs(logprob - (off[at]?.logprob ?? 0))));
    assert(gap < TOLERANCE, `A log probability differs by ${gap}.`);
  });
}
