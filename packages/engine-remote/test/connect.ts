import { constraints } from '@tenon/constraints';
import { createHost, ENGINE, TOKENIZER } from '@tenon/core';
import { engineReply, scriptedModel } from '@tenon/testing';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { startReplayServer } from '../../../support/replay-server.ts';
import { remoteEngine } from '../src/index.ts';

export const DIRECT_SERVERS = ['vllm', 'sglang', 'llama-server'];
export const SERVERS = [...DIRECT_SERVERS, 'sglang-router'];

const checkpoint = { ...scriptedModel([]), fallback: true };
export const tokenizer = await createHost({ plugins: [checkpoint] }).get(TOKENIZER);
export const [END] = tokenizer.encode('<|im_end|>');

/** A replaying server, and a way to connect to it. Both end with the test. */
export async function serve(server, handlers = {}, serverOptions = {}) {
  const replay = await startReplayServer({ server, tokenizer, endToken: END, ...serverOptions }, handlers);
  onTestFinished(replay.close);
  const warnings = [];
  const logs = [];

  async function connect(options = {}, plugins = [constraints()]) {
    const kind = server === 'sglang-router' ? { server: 'sglang', contextLength: 4096 } : { server };
    const host = createHost({
      plugins: [checkpoint, remoteEngine({ ...kind, url: replay.url, ...options }), ...plugins],
      onWarning: (warning) => warnings.push(warning),
      logger: pino({ level: 'trace' }, { write: (line) => logs.push(line) }),
    });
    onTestFinished(() => host.dispose());
    const engine = await host.get(ENGINE);
    return { host, engine, reply: (overrides, signal) => engineReply(engine, requestOf(overrides), signal) };
  }
  return { ...replay, connect, warnings, logs };
}

/** An engine on a server that answers every completion with `reply`. */
export async function connected(server, reply, options = {}) {
  const exchanges = [];
  const served = await serve(server, { reply: (exchange) => reply(exchange, exchanges.push(exchange)) });
  return { ...served, ...(await served.connect(options)), exchanges };
}

export const requestOf = (overrides) => ({
  promptIds: [1, 2, 3],
  sampling: {},
  maxTokens: 100,
  stopIds: [END],
  ...overrides,
});
