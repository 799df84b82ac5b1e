import type { TokenLogprob } from '@tenon/core';
import { at, idsAt, listAt, numberAt, stringAt } from '../fields.ts';
import type { Dialect, FullSampling, Report } from './dialect.ts';

/** The server's penalties share one window, which takes in the prompt. This is its own default. */
const SHORT_WINDOW = 64;
const RANDOM_SEED = -1;

export const llamaServer: Dialect = {
  name: 'llama-server',
  unsupported: [],
  healthPath: 'health',
  completionPath: 'completion',
  completionBody: ({ model, promptIds, maxTokens, sampling, gbnf, logprobs }) => ({
    model,
    prompt: promptIds,
    n_predict: maxTokens,
    grammar: gbnf,
    // Leaves out the samplers that Tenon has no setting for, and scales before it cuts, as the other engines do.
    samplers:
      sampling.temperature === 0
        ? ['penalties', 'temperature']
        : ['penalties', 'temperature', 'top_k', 'top_p', 'min_p'],
    mirostat: 0,
    dynatemp_range: 0,
    temperature: sampling.temperature,
    top_k: sampling.topK,
    top_p: sampling.topP,
    min_p: sampling.minP,
    repeat_penalty: sampling.repetitionPenalty,
    presence_penalty: sampling.presencePenalty,
    frequency_penalty: sampling.frequencyPenalty,
    repeat_last_n: countsTokens(sampling) ? SHORT_WINDOW : promptIds.length + maxTokens,
    logit_bias: sampling.logitBias,
    seed: sampling.seed === undefined ? RANDOM_SEED : sampling.seed & 0x7fffffff,
    // At 0 it would leave out the chosen token's too.
    n_probs: logprobs === undefined ? 0 : Math.max(logprobs, 1),
    cache_prompt: true,
    return_tokens: true,
    // Keeps a long prompt from looking like a stall, and tells how much of it was cached.
    return_progress: true,
    // The last event would otherwise repeat the prompt and the grammar.
    response_fields: ['stop', 'stop_type', 'tokens_predicted'],
    stream: true,
  }),
  warnings: (sampling) =>
    countsTokens(sampling)
      ? [
          {
            code: 'approximate_setting',
            message: `With a presence or frequency penalty, llama-server applies all penalties to the last ${SHORT_WINDOW} tokens, those of the prompt included.`,
          },
        ]
      : [],
  createReader,
  detokenize: { body: (model, tokens) => ({ model, tokens }), field: 'content' },
  async contextLength(card, get) {
    // In router mode a bare `/props` describes no model. With a name it loads that one; a plain server ignores the name.
    const props = `props?model=${encodeURIComponent(stringAt(card, 'id') ?? '')}`;
    return numberAt(card, 'meta', 'n_ctx') || numberAt(await get(props), 'default_generation_settings', 'n_ctx');
  },
  grammarRemedy: 'Use a current llama-server, and a GGUF file converted from this checkpoint.',
};

function countsTokens(sampling: FullSampling): boolean {
  return sampling.presencePenalty !== 0 || sampling.frequencyPenalty !== 0;
}

function createReader(): (event: unknown) => Report[] {
  let predicted = 0;
  /** A token with no text is special, and only the next event tells whether it ended the reply. */
  let held: Extract<Report, { type: 'token' }> | undefined;

  return (event) => {
    const progress = at(event, 'prompt_progress');
    if (progress) return [{ type: 'usage', cachedTokens: numberAt(progress, 'cache') }];

    const special = held;
    held = undefined;
    const reports: Report[] = special ? [special] : [];
    const total = numberAt(event, 'tokens_predicted') ?? predicted + 1;
    if (at(event, 'stop') === true) {
      const usage: Report = { type: 'usage', cachedTokens: undefined, completionTokens: total };
      const type = stringAt(event, 'stop_type');
      if (type === 'eos') return [{ type: 'end', cause: 'stop', token: special?.id }, usage];
      if (type === 'limit' || type === 'word') {
        return [...reports, { type: 'end', cause: type === 'limit' ? 'length' : 'stop' }, usage];
      }
      return [{ type: 'dropped', reason: type ?? 'unknown' }];
    }

    // A token that ends inside a character has no event. The one that ends the character carries the text of both.
    const tokens = total - predicted;
    predicted = total;
    const [id] = idsAt(event, 'tokens') ?? [];
    const text = stringAt(event, 'content') ?? '';
    const logprob = listAt(event, 'completion_probabilities').map(logprobOf)[0];
    if (id === undefined || tokens !== 1) reports.push({ type: 'text', text, tokens, logprob });
    else if (text === '') held = { type: 'token', id, logprob };
    else reports.push({ type: 'token', id, logprob });
    return reports;
  };
}

function logprobOf(entry: unknown): TokenLogprob {
  const read = (token: unknown) => ({ id: Number(at(token, 'id')), logprob: Number(at(token, 'logprob')) });
  return { ...read(entry), top: listAt(entry, 'top_logprobs').map(read) };
}
