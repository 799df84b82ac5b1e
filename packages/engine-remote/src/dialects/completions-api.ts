import type { TokenLogprob } from '@tenon/core';
import { at, idsAt, listAt, numberAt, stringAt } from '../fields.ts';
import type { Completion, Report } from './dialect.ts';

/** The fields of `/v1/completions` that vLLM and SGLang share. */
export function completionsBody({ model, promptIds, maxTokens, stopIds, sampling }: Completion): object {
  return {
    model,
    prompt: promptIds,
    max_tokens: maxTokens,
    stop_token_ids: stopIds,
    temperature: sampling.temperature,
    top_k: sampling.topK || -1,
    top_p: sampling.topP,
    min_p: sampling.minP,
    repetition_penalty: sampling.repetitionPenalty,
    presence_penalty: sampling.presencePenalty,
    frequency_penalty: sampling.frequencyPenalty,
    // Even an empty map turns on a logits processor, which speculative decoding refuses.
    logit_bias: Object.keys(sampling.logitBias).length > 0 ? sampling.logitBias : undefined,
    seed: sampling.seed,
    return_token_ids: true,
    // For the text, which is read where an older server or a router leaves the ids out.
    skip_special_tokens: false,
    stream: true,
    stream_options: { include_usage: true },
  };
}

/** Reads one chunk. `stopField` is where the server names the token that stopped the reply. */
export function readCompletionsChunk(event: unknown, stopField: string, logprobs: TokenLogprob[] = []): Report[] {
  const [choice] = listAt(event, 'choices');
  const reason = stringAt(choice, 'finish_reason');
  const ids = idsAt(choice, 'token_ids');
  const text = stringAt(choice, 'text');
  const last = reason === 'stop' ? ids?.at(-1) : undefined;

  const reports: Report[] = (last === undefined ? (ids ?? []) : (ids ?? []).slice(0, -1)).map((id, index) => ({
    type: 'token',
    id,
    logprob: logprobs[index],
  }));
  if (!ids && text) reports.push({ type: 'text', text, tokens: 1 });
  if (reason === 'stop') reports.push({ type: 'end', cause: reason, token: last ?? numberAt(choice, stopField) });
  else if (reason === 'length') reports.push({ type: 'end', cause: reason });
  else if (reason) reports.push({ type: 'dropped', reason });

  const usage = at(event, 'usage');
  if (usage) {
    reports.push({
      type: 'usage',
      cachedTokens: numberAt(usage, 'prompt_tokens_details', 'cached_tokens'),
      completionTokens: numberAt(usage, 'completion_tokens'),
    });
  }
  return reports;
}
