import type { ChatRequest, JsonObject } from '@tenon/core';
import { z } from 'zod';
import { malformed } from '../http/errors.ts';
import { structuredOutputs } from './answer-format.ts';
import { anyObject, listOf } from './read-body.ts';

const number = z.number().nullish();

export const reasoningEffort = z.enum(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']).nullish();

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

export function readSettings(body: SettingFields): Partial<ChatRequest> {
  return {
    sampling: {
      temperature: body.temperature ?? undefined,
      topP: body.top_p ?? undefined,
      topK: body.top_k ?? undefined,
      minP: body.min_p ?? undefined,
      repetitionPenalty: body.repetition_penalty ?? undefined,
      presencePenalty: body.presence_penalty ?? undefined,
      frequencyPenalty: body.frequency_penalty ?? undefined,
      logitBias: body.logit_bias ? readLogitBias(body.logit_bias) : undefined,
      seed: readSeed(body.seed ?? -1),
    },
    stop: typeof body.stop === 'string' ? [body.stop] : (body.stop ?? undefined),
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
  effort: z.output<typeof reasoningEffort>,
): JsonObject {
  const variables = effort ? { enable_thinking: effort !== 'none', ...given, reasoning_effort: effort } : { ...given };
  // They were read from JSON text.
  return variables as JsonObject;
}
