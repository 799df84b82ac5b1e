import { isDeepStrictEqual } from 'node:util';
import { ApiError } from '../http/errors.ts';

/**
 * Fields of OpenAI or vLLM that would change a reply and cannot be honoured: the remedy for each, then the values
 * beside null that ask for nothing. Fields that cannot change a reply, and unknown ones, are ignored.
 */
export type Refusals = Readonly<Record<string, readonly [remedy: string, ...harmless: unknown[]]>>;

export function refuse(body: Record<string, unknown>, refusals: Refusals, prefix = ''): void {
  for (const [field, [remedy, ...harmless]] of Object.entries(refusals)) {
    const value = body[field] ?? null;
    if (value !== null && !harmless.some((other) => isDeepStrictEqual(value, other))) {
      throw new ApiError(400, `\`${prefix}${field}\` is not supported. ${remedy}`, prefix + field);
    }
  }
}

const LEAVE_OUT = 'Leave it out.';
const TEXT_ONLY = 'This server takes and gives only text.';
const SHORTEN = 'Shorten the conversation yourself; /tokenize counts its tokens.';
const STATELESS = 'This server keeps no conversations: send the whole of one in `input`.';

/** Of every route that makes a prompt. */
export const PROMPT_REFUSALS: Refusals = {
  chat_template: ['Start the server with --chat-template.'],
  add_special_tokens: ['Only the chat template adds special tokens; in a plain prompt, spell them out.', false],
  mm_processor_kwargs: [TEXT_ONLY, {}],
  media_io_kwargs: [TEXT_ONLY, {}],
  mm_payload: [TEXT_ONLY, 'tensors', 'none'],
};

const GENERATION_REFUSALS: Refusals = {
  ...PROMPT_REFUSALS,
  guided_json: ['Use `structured_outputs: {"json": ...}`.'],
  guided_regex: ['Use `structured_outputs: {"regex": ...}`.'],
  guided_choice: ['Use `structured_outputs: {"choice": ...}`.'],
  guided_grammar: ['Use `structured_outputs: {"grammar": ...}`.'],
  guided_whitespace_pattern: ['Use `structured_outputs.disable_any_whitespace`.'],
  guided_decoding_backend: ['There is one backend, so leave it out.', 'auto'],
  structural_tag: ['Use `structured_outputs: {"structural_tag": ...}`.'],
  use_beam_search: ['Sample several replies with `n`.', false],
  best_of: ['Sample several replies with `n`, and choose by their `logprobs`.', 1],
  length_penalty: ['It belongs to beam search, so leave it out.', 1],
  ignore_eos: ['Bar the end token with `logit_bias`.', false],
  min_tokens: ['Ask for a length with `structured_outputs`, or bar the end token with `logit_bias`.', 0],
  bad_words: ['Bar tokens with `logit_bias`.', []],
  allowed_token_ids: ['Use `structured_outputs: {"choice": ...}`.'],
  logits_processors: ['Use `logit_bias` or `structured_outputs`.', []],
  repetition_detection: ['Use `repetition_penalty` and a length limit.'],
  include_stop_str_in_output: ['The stop string is in `stop_reason`.', false],
  skip_special_tokens: ['A stray special token is spelled out. Leave this out, and bar it with `logit_bias`.', false],
  truncate_prompt_tokens: [SHORTEN],
  echo: ['Put your own text before the reply.', false],
  prompt_logprobs: ['Only generated tokens have `logprobs`.'],
  logprob_token_ids: ['Use `top_logprobs`.'],
  return_token_ids: ['Use `logprobs` with `return_tokens_as_token_ids`, and /tokenize for the prompt.', false],
  return_prompt_text: ['Use /tokenize with `return_token_strs`.', false],
  return_weight_versions: [LEAVE_OUT, false],
  priority: ['Requests are served in order, so leave it out.', 0],
  cache_salt: ['All clients share one prefix cache. Run a server for each party that must not.'],
  kv_transfer_params: [LEAVE_OUT, {}],
  ec_transfer_params: [LEAVE_OUT, {}],
  vllm_xargs: [LEAVE_OUT, {}],
  watermarking: [LEAVE_OUT, false],
  moderation: [LEAVE_OUT],
};

export const CHAT_REFUSALS: Refusals = {
  ...GENERATION_REFUSALS,
  functions: ['Use `tools`.'],
  function_call: ['Use `tool_choice`.'],
  audio: [TEXT_ONLY],
  modalities: [TEXT_ONLY, ['text']],
  web_search_options: ['Offer search as a function in `tools`, and run it yourself.'],
  verbosity: ['Ask for a length in the prompt.', 'medium'],
};

export const RESPONSE_REFUSALS: Refusals = {
  ...GENERATION_REFUSALS,
  previous_response_id: [STATELESS],
  conversation: [STATELESS],
  previous_input_messages: [STATELESS, []],
  enable_response_messages: ['The messages of the reply are in `output`.', false],
  prompt: ['This server keeps no prompts: send the text in `instructions`.'],
  background: ['Use `stream` for a long reply.', false],
  truncation: [SHORTEN, 'disabled'],
  context_management: [SHORTEN, []],
};

export const RESPONSE_TEXT_REFUSALS: Refusals = { verbosity: ['Ask for a length in the prompt.', 'medium'] };

export const RESPONSE_REASONING_REFUSALS: Refusals = {
  mode: ['Use `reasoning.effort`.', 'standard'],
  context: [
    'The chat template decides which thoughts are kept. Leave out of `input` those that it must not see.',
    'auto',
  ],
};
