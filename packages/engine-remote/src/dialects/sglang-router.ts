import { at, idsAt, numberAt, stringAt } from '../fields.ts';
import { samplingFields, tokenReports } from './completions-api.ts';
import type { Dialect, Report } from './dialect.ts';

/** What differs behind SGLang's router, which refuses a prompt of ids at `/v1/completions` and takes one at `/generate`. */
export const sglangRouter = {
  // The router drops a logit bias without a word.
  unsupported: ['logprobs', 'logitBias'],
  // Its `/health` says only that the router itself is up.
  healthPath: 'readiness',
  completionPath: 'generate',
  completionBody: ({ model, promptIds, maxTokens, stopIds, sampling, gbnf }) => ({
    model,
    input_ids: promptIds,
    sampling_params: {
      ...samplingFields(sampling, stopIds),
      max_new_tokens: maxTokens,
      sampling_seed: sampling.seed,
      ebnf: gbnf,
    },
    stream: true,
  }),
  createReader,
} satisfies Partial<Dialect>;

function createReader(): (event: unknown) => Report[] {
  let seen = 0;
  return (event) => {
    const meta = at(event, 'meta_info');
    const total = numberAt(meta, 'completion_tokens') ?? seen;
    // An event holds all the ids so far, or with --incremental-streaming-output only the new ones.
    const ids = total > seen ? (idsAt(event, 'output_ids') ?? []).slice(seen - total) : [];
    if (ids.length < total - seen) return [{ type: 'dropped', reason: 'token ids are missing' }];
    seen = total;
    const ending = at(meta, 'finish_reason');
    const reports = tokenReports(
      ids,
      stringAt(ending, 'message') ?? stringAt(ending, 'type'),
      numberAt(ending, 'matched'),
    );
    return ending ? [...reports, { type: 'usage', cachedTokens: numberAt(meta, 'cached_tokens') }] : reports;
  };
}
