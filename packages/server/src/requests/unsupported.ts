import { isDeepStrictEqual } from 'node:util';
import { isObject } from '@tenon/core/internal';
import { ApiError } from '../http/errors.ts';
import type { Warnings } from '../warnings.ts';

/** By the path of a field: what to do instead, then the values beside null that ask for nothing. */
type Fields = Readonly<Record<string, readonly [remedy: string, ...harmless: unknown[]]>>;

/** Fields that would change a reply and cannot be honoured. Those that cannot change one, and unknown ones, are ignored. */
export interface Unsupported {
  /** The client would rely on something untrue, so the request is refused. */
  guarantees: Fields;
  /** A reply without it is still a right reply, so it gives a warning. */
  hints: Fields;
}

export function checkUnsupported(body: unknown, { guarantees, hints }: Unsupported, warnings: Warnings): void {
  for (const [field, remedy] of askedOf(body, guarantees)) {
    throw new ApiError(400, `\`${field}\` is not supported. ${remedy}`, field);
  }
  for (const [field, remedy] of askedOf(body, hints)) ignoreHint(field, remedy, warnings);
}

export function ignoreHint(field: string, reason: string, warnings: Warnings): void {
  warnings.add('ignored_field', `\`${field}\` is ignored. ${reason}`);
}

function* askedOf(body: unknown, fields: Fields): Generator<[field: string, remedy: string]> {
  for (const [field, [remedy, ...harmless]] of Object.entries(fields)) {
    const value = field.split('.').reduce((parent, key) => (isObject(parent) ? parent[key] : null), body) ?? null;
    if (value !== null && !harmless.some((other) => isDeepStrictEqual(value, other))) yield [field, remedy];
  }
}

const LEAVE_OUT = 'Leave it out.';
const TEXT_ONLY = 'This server takes and gives only text.';
const SHORTEN = 'A conversation that does not fit the context is refused, so shorten it yourself.';
const STATELESS = 'This server keeps no conversations: send the whole of one in `input`.';
const NO_TOOLS = 'This server runs no tools: offer a function in `tools`, and run it yourself.';
const VERBOSITY = ['Ask for a length in the prompt.', 'medium'] as const;

/** Of every route of OpenAI or vLLM that makes a prompt. */
export const IN_PROMPT: Unsupported = {
  guarantees: {
    chat_template: ['Start the server with --chat-template.'],
    add_special_tokens: ['Only the chat template adds special tokens; in a plain prompt, spell them out.', false],
  },
  hints: {
    mm_processor_kwargs: [TEXT_ONLY, {}],
    media_io_kwargs: [TEXT_ONLY, {}],
    mm_payload: [TEXT_ONLY, 'tensors', 'none'],
  },
};

const IN_GENERATION: Unsupported = {
  guarantees: {
    ...IN_PROMPT.guarantees,
    guided_json: ['Use `structured_outputs: {"json": ...}`.'],
    guided_regex: ['Use `structured_outputs: {"regex": ...}`.'],
    guided_choice: ['Use `structured_outputs: {"choice": ...}`.'],
    guided_grammar: ['Use `structured_outputs: {"grammar": ...}`.'],
    structural_tag: ['Use `structured_outputs: {"structural_tag": ...}`.'],
    ignore_eos: ['Bar the end token with `logit_bias`.', false],
    min_tokens: ['Ask for a length with `structured_outputs`, or bar the end token with `logit_bias`.', 0],
    bad_words: ['Bar tokens with `logit_bias`.', []],
    allowed_token_ids: ['Use `structured_outputs: {"choice": ...}`.'],
    logits_processors: ['Use `logit_bias` or `structured_outputs`.', []],
    include_stop_str_in_output: ['The stop string is in `stop_reason`.', false],
    echo: ['Put your own text before the reply.', false],
    prompt_logprobs: ['Only generated tokens have `logprobs`.'],
    logprob_token_ids: ['Use `top_logprobs`.'],
    return_token_ids: ['Use `logprobs` with `return_tokens_as_token_ids`, and /tokenize for the prompt.', false],
    return_prompt_text: ['Use /tokenize with `return_token_strs`.', false],
    return_weight_versions: [LEAVE_OUT, false],
    cache_salt: ['All clients share one prefix cache. Run a server for each party that must not.'],
    watermarking: [LEAVE_OUT, false],
    moderation: [LEAVE_OUT],
  },
  hints: {
    ...IN_PROMPT.hints,
    'structured_outputs.whitespace_pattern': ['Use `disable_any_whitespace`.'],
    guided_whitespace_pattern: ['Use `structured_outputs.disable_any_whitespace`.'],
    guided_decoding_backend: ['There is one backend.', 'auto'],
    use_beam_search: ['Sample several replies with `n`.', false],
    best_of: ['Sample several replies with `n`, and choose by their `logprobs`.', 1],
    length_penalty: ['It belongs to beam search.', 1],
    repetition_detection: ['Use `repetition_penalty` and a length limit.'],
    skip_special_tokens: ['A stray special token is spelled out; `logit_bias` can bar it.', false],
    truncate_prompt_tokens: [SHORTEN],
    priority: ['Requests are served in order.', 0],
    kv_transfer_params: [LEAVE_OUT, {}],
    ec_transfer_params: [LEAVE_OUT, {}],
    vllm_xargs: [LEAVE_OUT, {}],
  },
};

export const IN_CHAT_COMPLETIONS: Unsupported = {
  guarantees: {
    ...IN_GENERATION.guarantees,
    functions: ['Use `tools`.', []],
    function_call: ['Use `tool_choice`.', 'auto', 'none'],
    audio: [TEXT_ONLY],
    modalities: [TEXT_ONLY, ['text'], []],
  },
  hints: { ...IN_GENERATION.hints, web_search_options: [NO_TOOLS], verbosity: VERBOSITY },
};

export const IN_RESPONSES: Unsupported = {
  guarantees: {
    ...IN_GENERATION.guarantees,
    previous_response_id: [STATELESS, ''],
    conversation: [STATELESS, ''],
    previous_input_messages: [STATELESS, []],
    enable_response_messages: ['The messages of the reply are in `output`.', false],
    prompt: ['This server keeps no prompts: send the text in `instructions`.'],
    background: ['Use `stream` for a long reply.', false],
  },
  hints: {
    ...IN_GENERATION.hints,
    truncation: [SHORTEN, 'disabled'],
    context_management: [SHORTEN, []],
    'text.verbosity': VERBOSITY,
    'reasoning.mode': ['Use `reasoning.effort`.', 'standard'],
    'reasoning.context': ['The chat template decides which past thoughts the model sees.', 'auto'],
  },
};

export const IN_MESSAGES: Unsupported = {
  guarantees: {},
  hints: { 'context_management.edits': [SHORTEN, []], mcp_servers: [NO_TOOLS, []], container: [NO_TOOLS] },
};
