import type { TokenLogprob } from '@tenon/core';
import { at, idsAt, listAt, numberAt, stringAt } from '../fields.ts';
import type { Completion, FullSampling, Report } from './dialect.ts';

/** The fields of `/v1/completions` that vLLM and SGLang share. */
export function completionsBody({ model, promptIds, maxTokens, stopIds, sampling }: Completion): object {
  return {
    model,
    prompt: promptIds,
    max_tokens: maxTokens,
    ...samplingFields(sampling, stopIds),
    seed: sampling.seed,
    return_token_ids: true,
    stream: true,
    stream_options: { include_usage: true },
  };
}

/** The settings that have the same name in every API of vLLM and SGLang. */
export function samplingFields(sampling: FullSampling, stopIds: readonly number[]): object {
  return {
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
    // For the text, which is read where an older server or a router leaves the ids out.
    skip_special_tokens: false,
  };
}

/** Reads one chunk. `stopField` is where the server names the token that stopped the reply. */
export function readCompletionsChunk(event: unknown, stopField: string, logprobs: TokenLogprob[] = []): Report[] {
  const [choice] = listAt(event, 'choices');
  const ids = idsAt(choice, 'token_ids');
  const text = stringAt(choice, 'text');
  const reports = tokenReports(ids ?? [], stringAt(choice, 'finish_reason'), numberAt(choice, stopField), logprobs);
  if (!ids && text) reports.unshift({ type: 'text', text, tokens: 1 });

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

/** New tokens, and the reply's end if there is a `reason`. Both servers send the token that stopped it as the last id. */
export function tokenReports(
  ids: number[],
  reason: string | undefined,
  stopToken: number | undefined,
  logprobs: TokenLogprob[] = [],
): Report[] {
  const shown = reason === 'stop' ? ids.slice(0, -1) : ids;
  const reports = shown.map((id, index): Report => ({ type: 'token', id, logprob: logprobs[index] }));
  if (reason === 'stop') reports.push({ type: 'end', cause: reason, token: ids.at(-1) ?? stopToken });
  else if (reason === 'length') reports.push({ type: 'end', cause: reason });
  else if (reason) reports.push({ type: 'dropped', reason });
  return reports;
}
