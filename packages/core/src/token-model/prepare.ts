import { setImmediate } from 'node:timers/promises';
import type { ReadOptions } from '../chat/reading.ts';
import { overlay } from '../chat/settings.ts';
import type { ChatEvent } from '../contracts/chat-events.ts';
import type { ChatRequest } from '../contracts/chat-request.ts';
import type { Tokenizer, Vocabulary } from '../contracts/checkpoint.ts';
import type { GenerateRequest } from '../contracts/engine.ts';
import { TenonError } from '../errors.ts';
import { checkToolsWork } from './check-tools.ts';
import { type Constraint, constraintOf } from './constraint.ts';
import type { TokenModel } from './dialect.ts';
import { callHints } from './hints.ts';
import type { Opening } from './operators/usage.ts';
import { renderPrompt } from './prompt.ts';
import { sharedPrefix } from './shared-prefix.ts';

/** A request made ready for each stage of the pipeline. */
export interface Prepared {
  generate: GenerateRequest;
  constraint: Constraint;
  reading: ReadOptions;
  opening: Opening;
}

/** Rendering blocks, so requests that arrive together take a turn of the event loop each, and streams flow between. */
let lastTurn: Promise<void> = Promise.resolve();

/** Turns a request into prompt ids and a grammar, or refuses it. */
export async function prepare(request: ChatRequest, model: TokenModel, signal: AbortSignal): Promise<Prepared> {
  lastTurn = lastTurn.then(() => setImmediate());
  await lastTurn;
  signal.throwIfAborted();
  const { parser, reasoningParser } = model;
  const { prompt, constraint } = planReply(request, model);
  const promptIds = await encodeWithin(prompt, model, signal);
  const room = model.engine.contextLength - promptIds.length;
  const { maxTokens = room } = request;
  const thought = request.enableInReasoning ? undefined : parser?.readsReasoning ? parser : reasoningParser;
  const generate: GenerateRequest = {
    promptIds,
    maxTokens: Math.min(maxTokens, room),
    sampling: overlay(overlay({ temperature: 0 }, model.defaults.sampling), request.sampling ?? {}),
    stopIds: [...model.stopIds, ...(request.stopIds ?? [])],
    stop: request.stop,
    grammar: constraint.grammar && (thought?.wrapGrammar?.(constraint.grammar, prompt) ?? constraint.grammar),
    logprobs: request.logprobs,
    // These two are made on demand, since few engines read them.
    get hints() {
      return callHints(
        constraint.tools.filter((tool) => request.tools?.includes(tool)),
        parser,
      );
    },
    get sharedPrefix() {
      return sharedPrefix(request, promptIds, model);
    },
  };

  const events: ChatEvent[] = request.inspect ? [{ type: 'prompt', text: promptText(promptIds, model.tokenizer) }] : [];
  if (maxTokens > room) {
    const message = `The reply may have up to ${room} tokens, not ${maxTokens}, since the context has no more room.`;
    events.push({ type: 'warning', warning: { code: 'max_tokens_lowered', message } });
  }
  // With no grammar of its own to frame an answer format, such a parser would take the bare answer for thought.
  const isBareAnswer = constraint.grammar && parser?.readsReasoning && !parser.grammar;
  const { tools, pinned } = constraint;
  return {
    generate,
    constraint,
    reading: { ...(!isBareAnswer && { parser, reasoningParser }), prompt, tools, pinned },
    opening: { promptTokens: promptIds.length, events, mainStopId: model.stopIds[0] },
  };
}

/** The prompt's text and what is allowed after it. */
export function planReply(request: ChatRequest, model: TokenModel): { prompt: string; constraint: Constraint } {
  checkToolsWork(request, model);
  const constraint = constraintOf(request, model);
  const prompt = renderPrompt(request, model);
  const { reasoningParser } = model;
  // Constrained from its first token inside an open thought, the whole answer would be read as reasoning.
  const closesThought = constraint.grammar && request.enableInReasoning && reasoningParser?.startsInside(prompt);
  return { prompt: closesThought ? prompt + reasoningParser?.closer : prompt, constraint };
}

/** A prompt as the model reads it. The rendered text would show placeholders where markers are shielded. */
export function promptText(ids: readonly number[], tokenizer: Tokenizer): string {
  const decoder = tokenizer.createDecoder();
  return ids.map((id) => decoder.push(id)).join('') + decoder.end();
}

/** The ids of a prompt that leaves room for a token at least. */
async function encodeWithin(prompt: string, { engine, tokenizer }: TokenModel, signal: AbortSignal) {
  const { contextLength } = engine;
  const ids = cannotFit(prompt, contextLength, tokenizer.vocabulary)
    ? undefined
    : await tokenizer.encodePrompt(prompt, signal);
  if (ids && ids.length < contextLength) return ids;
  const size = ids ? `${ids.length} tokens` : `${prompt.length} characters`;
  const message = `This model's maximum context length is ${contextLength} tokens, but the prompt has ${size}.`;
  throw new TenonError('context_overflow', message, {
    remedy: 'Shorten the messages or the tools.',
    param: 'messages',
  });
}

/** Spares tokenizing a text that even the longest tokens could not fit into the context. */
function cannotFit(prompt: string, contextLength: number, vocabulary: Vocabulary): boolean {
  if (prompt.length <= 16 * contextLength) return false;
  for (let id = 0; id < vocabulary.size; id++) {
    if (vocabulary.bytes(id).length * contextLength >= prompt.length) return false;
  }
  return true;
}
