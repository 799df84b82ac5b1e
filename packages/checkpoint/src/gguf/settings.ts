import type { JsonObject } from '@tenon/core';
import type { Metadata } from './metadata.ts';
import { namedToken, tokensOf } from './tokens.ts';

/** By their names in transformers and in GGUF. */
const NAMED_TOKENS = { bos: 'bos', eos: 'eos', unk: 'unknown', pad: 'padding', sep: 'seperator', mask: 'mask' };
const SAMPLING = {
  temperature: 'temp',
  top_k: 'top_k',
  top_p: 'top_p',
  min_p: 'min_p',
  repetition_penalty: 'penalty_repeat',
};

/** A file keeps one `eos_token_id` of the checkpoint's list, so the others are known by their text, as in llama.cpp. */
const ENDINGS = new Set([
  ...['<|endoftext|>', '<|end_of_text|>', '<eos>', '<|im_end|>', '<|eot_id|>', '<|eom_id|>', '<|eot|>', '<|eom|>'],
  ...['<|end|>', '<|return|>', '<|call|>', '<end_of_turn>', '<turn|>', '<|tool_response>', '<｜end▁of▁sentence｜>'],
]);

/** What `config.json` says to those who do not build the model. */
export function configOf(metadata: Metadata): JsonObject {
  const architecture = metadata.get('general.architecture', 'string') ?? null;
  return {
    model_type: architecture,
    max_position_embeddings: metadata.get(`${architecture}.context_length`, 'number') ?? null,
  };
}

export function tokenizerConfigOf(metadata: Metadata): JsonObject {
  const tokens = tokensOf(metadata);
  const config: JsonObject = {};
  for (const [name, role] of Object.entries(NAMED_TOKENS)) {
    const token = namedToken(metadata, tokens, role);
    if (token) config[`${name}_token`] = token.text;
  }
  const usual = metadata.get('tokenizer.chat_template', 'string');
  const tools = metadata.get('tokenizer.chat_template.tool_use', 'string');
  if (tools === undefined) return usual === undefined ? config : { ...config, chat_template: usual };
  return { ...config, chat_template: { default: usual ?? null, tool_use: tools } };
}

export function generationConfigOf(metadata: Metadata): JsonObject {
  const tokens = tokensOf(metadata);
  const endings = tokens.filter(({ text, kind }) => (kind === 'control' || kind === 'user') && ENDINGS.has(text));
  // In Harmony, `<|end|>` closes one message of several in a reply.
  const isHarmony = endings.some(({ text }) => text === '<|call|>');
  const stops = [
    ...['eos', 'eot', 'eom'].flatMap((role) => namedToken(metadata, tokens, role) ?? []),
    ...endings.filter(({ text }) => !(isHarmony && text === '<|end|>')),
  ];
  const config: JsonObject = { eos_token_id: [...new Set(stops.map(({ id }) => id))] };
  for (const [name, key] of Object.entries(SAMPLING)) {
    const value = metadata.get(`general.sampling.${key}`, 'number');
    // The nearest float32 to 0.6 is stored, which is 0.6000000238.
    if (value !== undefined) config[name] = Number(value.toPrecision(6));
  }
  // The converter leaves `do_sample` out, so a temperature is taken as the wish to sample.
  return { ...config, do_sample: 'temperature' in config };
}
