import type { TokenLogprob } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { idsAt, listAt, numberAt } from '../fields.ts';
import { completionsBody, readCompletionsChunk } from './completions-api.ts';
import type { Dialect } from './dialect.ts';

const ID_PREFIX = 'token_id:';

export const vllm: Dialect = {
  name: 'vLLM',
  unsupported: [],
  healthPath: 'health',
  completionPath: 'v1/completions',
  completionBody: (completion) => ({
    ...completionsBody(completion),
    spaces_between_special_tokens: false,
    logprobs: completion.logprobs,
    return_tokens_as_token_ids: true,
    structured_outputs: completion.gbnf === undefined ? undefined : { structural_tag: asTag(completion.gbnf) },
  }),
  createReader: () => (event) => readCompletionsChunk(event, 'stop_reason', logprobsOf(listAt(event, 'choices')[0])),
  detokenize: { body: (model, tokens) => ({ model, tokens }), field: 'prompt' },
  contextLength: async (card) => numberAt(card, 'max_model_len'),
  grammarRemedy: 'Start vLLM without --reasoning-parser, and with xgrammar as its backend for structured outputs.',
};

/** vLLM bars special tokens from a plain `grammar`, and allows them in a structural tag. Gemma 4 and gpt-oss need them. */
function asTag(grammar: string): string {
  return JSON.stringify({ type: 'structural_tag', format: { type: 'grammar', grammar } });
}

function logprobsOf(choice: unknown): TokenLogprob[] {
  const ids = idsAt(choice, 'token_ids') ?? [];
  const alternatives = listAt(choice, 'logprobs', 'top_logprobs');
  return listAt(choice, 'logprobs', 'token_logprobs').flatMap((logprob, index) => {
    const id = ids[index];
    const named = alternatives[index];
    const top = Object.entries(isObject(named) ? named : {})
      .map(([name, value]) => ({ id: Number(name.slice(ID_PREFIX.length)), logprob: Number(value) }))
      .sort((a, b) => b.logprob - a.logprob);
    return id === undefined ? [] : [{ id, logprob: Number(logprob), top }];
  });
}
