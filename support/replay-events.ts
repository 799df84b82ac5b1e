import type { ReplayOptions } from './replay-server.ts';

/** Where each server takes a completion, and the events that it sends for these ids. */
export const APIS = {
  vllm: { path: '/v1/completions', events: completionEvents },
  sglang: { path: '/v1/completions', events: completionEvents },
  'sglang-router': { path: '/generate', events: generateEvents },
  'llama-server': { path: '/completion', events: llamaEvents },
};

function completionEvents(ids: number[], prompt: number[], { server, tokenizer, endToken }: ReplayOptions) {
  const decoder = tokenizer.createDecoder();
  const chunks = ids.map((id, index) => {
    const isEnd = id === endToken;
    const choice = {
      index: 0,
      text: isEnd ? '' : decoder.push(id),
      finish_reason: isEnd ? 'stop' : index === ids.length - 1 ? 'length' : null,
      ...(server === 'vllm' ? { stop_reason: null } : { matched_stop: isEnd ? id : null }),
      prompt_token_ids: index === 0 ? prompt : null,
      token_ids: [id],
    };
    return { object: 'text_completion', choices: [choice], usage: null };
  });
  const usage = {
    prompt_tokens: prompt.length,
    completion_tokens: ids.length,
    prompt_tokens_details: { cached_tokens: 1 },
  };
  return [...chunks, { object: 'text_completion', choices: [], usage }, '[DONE]'];
}

function llamaEvents(ids: number[], prompt: number[], { tokenizer, endToken }: ReplayOptions) {
  const decoder = tokenizer.createDecoder();
  const specials = [...tokenizer.vocabulary.markers.values()].filter(({ special }) => special).map(({ id }) => id);
  const progress = { total: prompt.length, cache: 1, processed: 1 };
  const tokens = ids.flatMap((id, index) => {
    const text = decoder.push(id);
    if (text === '') return [];
    return { content: specials.includes(id) ? '' : text, tokens: [id], stop: false, tokens_predicted: index + 1 };
  });
  return [
    { content: '', tokens: [0], stop: false, tokens_predicted: 0, prompt_progress: progress },
    ...tokens,
    { stop: true, stop_type: ids.at(-1) === endToken ? 'eos' : 'limit', tokens_predicted: ids.length },
  ];
}

function generateEvents(ids: number[], _prompt: number[], { endToken }: ReplayOptions) {
  const ending = ids.at(-1) === endToken ? { type: 'stop', matched: endToken } : { type: 'length', length: ids.length };
  const events = ids.map((_, index) => ({
    output_ids: ids.slice(0, index + 1),
    meta_info: {
      completion_tokens: index + 1,
      cached_tokens: 1,
      finish_reason: index === ids.length - 1 ? ending : null,
    },
  }));
  return [...events, '[DONE]'];
}
