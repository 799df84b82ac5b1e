import { numberAt } from '../fields.ts';
import { completionsBody, readCompletionsChunk } from './completions-api.ts';
import type { Dialect } from './dialect.ts';
import { sglangRouter } from './sglang-router.ts';

/**
 * SGLang refuses a request that would fill `max_model_len`. It keeps back a few places of its own, and more for draft
 * tokens, and does not say how many.
 */
const RESERVED_TOKENS = 64;

export const sglang: Dialect = {
  name: 'SGLang',
  // It names the alternatives by their text alone, which does not tell their ids.
  unsupported: ['logprobs'],
  async behindRouter(get) {
    const workers = numberAt(await get('readiness'), 'healthy_workers');
    return workers === undefined ? undefined : { ...sglang, ...sglangRouter };
  },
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
