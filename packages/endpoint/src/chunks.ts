import type { BackendPart, ReplyUsage } from '@tenon/core';
import { z } from 'zod';

const text = z.string().nullish();
const count = z.number().int().nonnegative().catch(0);
const textPart = z.object({ text });
const callPiece = z.object({
  index: z.number().nullish(),
  id: text,
  function: z.object({ name: text, arguments: z.unknown().optional() }).nullish(),
  extra_content: z.json().optional(),
});
const delta = z.object({
  // Mistral sends a thought as a part of the content.
  content: z.union([text, z.array(textPart.extend({ thinking: z.array(textPart).optional() }))]).optional(),
  refusal: text,
  reasoning: text,
  reasoning_content: text,
  tool_calls: z.array(callPiece).nullish(),
});
const usage = z.object({
  prompt_tokens: count,
  completion_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count }).nullish(),
  completion_tokens_details: z.object({ reasoning_tokens: count }).nullish(),
});
const chunk = z.object({
  choices: z.array(z.object({ delta: delta.nullish(), finish_reason: text })).nullish(),
  usage: usage.nullish(),
});

const FILTERED = { code: 'content_filtered', message: "The endpoint's content filter ended the reply." };

/** A stream of chat completion chunks as parts. One that ends with no finish reason has no `finish`. */
export async function* partsOf(chunks: AsyncIterable<unknown>): AsyncGenerator<BackendPart> {
  const keyOf = callKeys();
  let reason: string | undefined;
  let counted: z.output<typeof usage> | undefined;
  for await (const sent of chunks) {
    const { data, error } = chunk.safeParse(sent);
    if (!data) throw new Error(`It sent a chunk with a wrong ${error.issues[0]?.path.join('.') || 'shape'}`);
    const [choice] = data.choices ?? [];
    yield* piecesOf(choice?.delta ?? {}, keyOf);
    reason = choice?.finish_reason || reason;
    counted = data.usage ?? counted;
  }
  if (reason === undefined) return;
  if (reason === 'error' || reason === 'abort') throw new Error(`It ended the reply with the reason "${reason}"`);
  if (reason === 'content_filter') yield { type: 'warning', warning: FILTERED };
  const isCut = ['length', 'model_length', 'content_filter'].includes(reason);
  yield { type: 'finish', cause: isCut ? 'length' : 'stop', usage: usageOf(counted) };
}

function* piecesOf(sent: z.output<typeof delta>, keyOf: ReturnType<typeof callKeys>): Generator<BackendPart> {
  // Some endpoints send a thought under both names.
  yield { type: 'reasoning', text: sent.reasoning_content || sent.reasoning || '' };
  for (const part of Array.isArray(sent.content) ? sent.content : [{ text: sent.content }]) {
    for (const thought of part.thinking ?? []) yield { type: 'reasoning', text: thought.text ?? '' };
    if (part.text) yield { type: 'text', text: part.text };
  }
  if (sent.refusal) yield { type: 'text', text: sent.refusal };
  for (const piece of sent.tool_calls ?? []) {
    const given = piece.function?.arguments ?? '';
    const json = typeof given === 'string' ? given : JSON.stringify(given);
    const name = piece.function?.name ?? undefined;
    yield { type: 'call', key: keyOf(piece), name, arguments: json, memo: piece.extra_content };
  }
}

/** A piece belongs to the call at its index. Some endpoints give all calls one index or none, so a new id opens one too. */
function callKeys() {
  const open = new Map<number | undefined, { id: string; key: string }>();
  let calls = 0;
  return (piece: z.output<typeof callPiece>): string => {
    const [index, id] = [piece.index ?? undefined, piece.id ?? ''];
    let call = open.get(index);
    const isAnother = piece.function?.name && (id ? id !== call?.id : index === undefined);
    if (!call || isAnother) call = { id, key: String(calls++) };
    open.set(index, call);
    return call.key;
  };
}

function usageOf(counted: z.output<typeof usage> | undefined): ReplyUsage {
  return {
    promptTokens: counted?.prompt_tokens ?? 0,
    cachedTokens: counted?.prompt_tokens_details?.cached_tokens ?? 0,
    completionTokens: counted?.completion_tokens ?? 0,
    reasoningTokens: counted?.completion_tokens_details?.reasoning_tokens ?? 0,
  };
}
