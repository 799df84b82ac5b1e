import assert from 'node:assert/strict';
import type { Engine, EngineEvent, GenerateRequest, TokenLogprob, Warning } from '@tenon/core';

/** An engine's events folded together. */
export interface EngineReply extends Omit<Extract<EngineEvent, { type: 'finish' }>, 'type'> {
  text: string;
  chunks: string[];
  ids: number[];
  logprobs: TokenLogprob[];
  warnings: Warning[];
}

/** Reads one reply to its end, and asserts that its events come in the contract's order. */
export async function engineReply(
  engine: Engine,
  request: GenerateRequest,
  signal: AbortSignal = new AbortController().signal,
): Promise<EngineReply> {
  const events: EngineEvent[] = [];
  for await (const event of engine.generate(request, signal)) events.push(event);
  assert.match(events.map((event) => event.type).join(' '), /^accepted (chunk )*finish$/);
  const finish = events.at(-1);
  assert(finish?.type === 'finish');
  const chunks = events.filter((event) => event.type === 'chunk');
  return {
    text: chunks.map((chunk) => chunk.text).join(''),
    chunks: chunks.map((chunk) => chunk.text),
    ids: chunks.flatMap((chunk) => chunk.ids ?? []),
    logprobs: chunks.flatMap((chunk) => chunk.logprobs ?? []),
    warnings: events.flatMap((event) => (event.type === 'accepted' ? (event.warnings ?? []) : [])),
    cause: finish.cause,
    stoppedBy: finish.stoppedBy,
    usage: finish.usage,
  };
}
