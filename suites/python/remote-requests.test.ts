// Holds what Tenon sends to vLLM and SGLang against the request classes in their own packages, and each family's
// exported grammars against xgrammar, which both of them use. No server runs.
import assert from 'node:assert/strict';
import { constraints } from '@tenon/constraints';
import { createHost, ENGINE, type GenerateRequest, TOKENIZER } from '@tenon/core';
import { remoteEngine } from '@tenon/engine-remote';
import { engineReply, scriptedModel } from '@tenon/testing';
import { test } from 'vitest';
import { askPython } from '../../support/python.ts';
import { familyGrammars } from '../../support/remote-grammars.ts';
import { startReplayServer } from '../../support/replay-server.ts';

/** A request, and the texts that its grammar must allow and refuse. */
interface Case {
  name: string;
  request?: Partial<GenerateRequest>;
  /** What the server's own sampling parameters must then hold. */
  understood?: object;
  allowed?: string[];
  refused?: string[];
}

const NEUTRAL = {
  temperature: 1,
  top_p: 1,
  min_p: 0,
  repetition_penalty: 1,
  presence_penalty: 0,
  frequency_penalty: 0,
};
const SETTINGS: Case[] = [
  { name: 'no settings', understood: { ...NEUTRAL, skip_special_tokens: false } },
  { name: 'greedy', request: { sampling: { temperature: 0, topK: -1 } } },
  {
    name: 'every setting',
    request: {
      sampling: {
        ...{ temperature: 0.5, topK: 40, topP: 0.75, minP: 0.125, seed: 7, logitBias: { 97: -100 } },
        ...{ repetitionPenalty: 1.25, presencePenalty: -2, frequencyPenalty: 2 },
      },
      logprobs: 20,
    },
    understood: {
      ...{ temperature: 0.5, top_k: 40, top_p: 0.75, min_p: 0.125, logit_bias: { 97: -100 } },
      ...{ repetition_penalty: 1.25, presence_penalty: -2, frequency_penalty: 2 },
    },
  },
];

const grammars = (await familyGrammars()).map(({ grammar, ...rest }): Case => ({ ...rest, request: { grammar } }));
const sent = [...(await record('vllm')), ...(await record('sglang')), ...(await record('sglang-router'))];
const { versions, verdicts } = await askPython<{ versions: string; verdicts: (string | null)[] }>(
  new URL('remote_requests.py', import.meta.url),
  sent,
);
console.log(versions);
for (const [index, { server, name }] of sent.entries()) {
  test(`${server}: ${name}`, () => assert.equal(verdicts[index], null));
}

/** Starts the engine on a replaying server and makes each request, keeping the bodies that arrive. */
async function record(server: 'vllm' | 'sglang' | 'sglang-router') {
  const checkpoint = { ...scriptedModel([]), fallback: true };
  const tokenizer = await createHost({ plugins: [checkpoint] }).get(TOKENIZER);
  const [endToken = 0] = tokenizer.encode('<|im_end|>');
  const replay = await startReplayServer({ server, tokenizer, endToken }, { reply: ({ play }) => play('a') });
  const recorded: ({ server: string; path: string; body: object } & Omit<Case, 'request'>)[] = [];
  let current: Omit<Case, 'request'> = { name: 'the probe at start-up' };
  for (const route of ['/detokenize', 'probe', 'reply']) {
    const handler = replay.handlers[route];
    if (!handler) continue;
    replay.handlers[route] = (exchange) => {
      const { path, body } = exchange;
      recorded.push({ ...current, name: `${current.name} (${path})`, server, path, body });
      handler(exchange);
    };
  }
  const remote = remoteEngine({ server: server === 'vllm' ? server : 'sglang', url: replay.url, contextLength: 4096 });
  const host = createHost({ plugins: [checkpoint, remote, constraints()], onWarning: () => {} });
  const engine = await host.get(ENGINE);
  for (const { request, ...expected } of [
    ...SETTINGS,
    ...(server === 'sglang-router' ? grammars.slice(0, 1) : grammars),
  ]) {
    current = expected;
    await engineReply(engine, { promptIds: [1, 2, 3], sampling: {}, maxTokens: 1, stopIds: [endToken], ...request });
  }
  await host.dispose();
  await replay.close();
  return recorded;
}
