import type { ChatRequest, JsonObject } from '@tenon/core';
import { z } from 'zod';
import { malformed } from '../http/errors.ts';
import type { Warnings } from '../warnings.ts';
import { structuredOutputs } from './answer-format.ts';
import { anyObject, listOf, quote } from './read-body.ts';

const number = z.number().nullish();

const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];
/** The APIs take a `top_p` of 0, which keeps the likeliest token alone. So does this. */
const LEAST_TOP_P = 1e-6;

/** The fields that chat completions and responses have in common, vLLM's extensions among them. */
export const settingFields = {
  model: z.string().nullish(),
  stream: z.boolean().nullish(),
  temperature: number,
  top_p: number,
  top_k: number,
  min_p: number,
  repetition_penalty: number,
  presence_penalty: number,
  frequency_penalty: number,
  logit_bias: anyObject.nullish(),
  seed: number,
  stop: z.union([z.string(), listOf(z.string())], 'expected a string or an array of strings').nullish(),
  stop_token_ids: listOf(z.number()).nullish(),
  top_logprobs: number,
  parallel_tool_calls: z.boolean().nullish(),
  structured_outputs: structuredOutputs.nullish(),
  include_reasoning: z.boolean().nullish(),
  thinking_token_budget: number,
};

type SettingFields = z.output<z.ZodObject<typeof settingFields>>;

export function readSettings(body: Partial<SettingFields>): Partial<ChatRequest> {
  return {
    sampling: {
      temperature: body.temperature ?? undefined,
      topP: body.top_p === 0 ? LEAST_TOP_P : (body.top_p ?? undefined),
      topK: body.top_k ?? undefined,
      minP: body.min_p ?? undefined,
      repetitionPenalty: body.repetition_penalty ?? undefined,
      presencePenalty: body.presence_penalty ?? undefined,
      frequencyPenalty: body.frequency_penalty ?? undefined,
      logitBias: body.logit_bias ? readLogitBias(body.logit_bias) : undefined,
      seed: readSeed(body.seed ?? -1),
    },
    // An empty field of a form is sent as an empty string.
    stop: body.stop ? [body.stop].flat().filter(Boolean) : undefined,
    stopIds: body.stop_token_ids ?? undefined,
    parallelToolCalls: body.parallel_tool_calls ?? undefined,
    // vLLM takes -1 for no budget.
    reasoningBudget: body.thinking_token_budget === -1 ? undefined : (body.thinking_token_budget ?? undefined),
  };
}

/** vLLM takes -1 for no seed. Clients send 64 bits, and a seed must stay small enough to count up from. */
function readSeed(seed: number): number | undefined {
  return seed === -1 ? undefined : seed % 2 ** 52;
}

function readLogitBias(biases: Record<string, unknown>): Record<number, number> {
  const read: Record<number, number> = {};
  for (const [id, bias] of Object.entries(biases)) {
    if (!/^\d{1,9}$/.test(id) || typeof bias !== 'number') {
      throw malformed('`logit_bias` must map token ids to numbers. /tokenize gives the ids of a text.', 'logit_bias');
    }
    read[Number(id)] = bias;
  }
  return read;
}

/** The variables for the chat template. An effort also switches thinking on or off, unless the variables do. */
export function templateVariables(
  given: Record<string, unknown> | null | undefined,
  effort: string | null | undefined,
  warnings: Warnings,
): JsonObject {
  // They were read from JSON text.
  const variables = { ...given } as JsonObject;
  if (!effort) return variables;
  if (EFFORTS.includes(effort)) return { enable_thinking: effort !== 'none', ...variables, reasoning_effort: effort };
  warnings.add('ignored_field', `The effort ${quote(effort)} is ignored. Use one of ${EFFORTS.join(', ')}.`);
  return variables;
}

/** Clients of LM Studio and llama-server send -1 for no limit. */
export function readMaxTokens(limit: number | null | undefined): number | undefined {
  return limit === -1 ? undefined : (limit ?? undefined);
}
