import { at, numberAt } from '../fields.ts';
import { completionsBody, readCompletionsChunk } from './completions-api.ts';
import type { Dialect } from './dialect.ts';
import { sglangRouter } from './sglang-router.ts';

/**
 * SGLang refuses a request that would fill `max_model_len`. It keeps back a few places of its own, and more for draft
 * tokens, and does not say how many.
 */
const RESERVED_TOKENS = 64;

const SEED_IGNORED = {
  code: 'approximate_setting',
  message: 'SGLang may ignore the seed: it repeats a reply only if started with --enable-deterministic-inference.',
};

export const sglang: Dialect = {
  name: 'SGLang',
  // It names the alternatives by their text alone, which does not tell their ids.
  unsupported: ['logprobs'],
  async adapt(get) {
    const isRouter = numberAt(await get('readiness'), 'healthy_workers') !== undefined;
    // The second is the older name. A server that does not tell how it was started is not taken for deterministic.
    const ask = (path: string) => get(path).catch(() => undefined);
    const started = (await ask('server_info')) ?? (await ask('get_server_info'));
    const honoursSeed = at(started, 'enable_deterministic_inference') === true;
    return { ...(isRouter && sglangRouter), ...(honoursSeed && { warnings: () => [] }) };
  },
  warnings: ({ seed }) => (seed === undefined ? [] : [SEED_IGNORED]),
  healthPath: 'health',
  completionPath: 'v1/completions',
  completionBody: (completion) => ({ ...completionsBody(completion), ebnf: completion.gbnf }),
  createReader: () => (event) => readCompletionsChunk(event, 'matched_stop'),
  detokenize: { body: (model, tokens) => ({ model, tokens, skip_special_tokens: false }), field: 'text' },
  async contextLength(card) {
    const length = numberAt(card, 'max_model_len');
    return length && length - RESERVED_TOKENS;
  },
  grammarRemedy: 'Start SGLang without --reasoning-parser, and with --grammar-backend xgrammar.',
};
