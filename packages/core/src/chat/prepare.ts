import { setImmediate } from 'node:timers/promises';
import type { GenerateRequest } from '../contracts/engine.ts';
import type { Vocabulary } from '../contracts/model.ts';
import { TenonError } from '../errors.ts';
import { checkRequest } from './check-request.ts';
import { type Constraint, constraintOf } from './constraint.ts';
import { callHints } from './hints.ts';
import type { Model } from './model.ts';
import { renderPrompt } from './prompt.ts';
import type { ChatRequest } from './request.ts';
import { overlay } from './settings.ts';

/** A request made ready for the engine. */
export interface Prepared {
  prompt: string;
  constraint: Constraint;
  generate: GenerateRequest;
}

/** Rendering blocks, so requests that arrive together take a turn of the event loop each, and streams flow between. */
let lastTurn: Promise<void> = Promise.resolve();

/** Checks a request, and turns it into prompt ids and a grammar. */
export async function prepare(request: ChatRequest, model: Model, signal: AbortSignal): Promise<Prepared> {
  lastTurn = lastTurn.then(() => setImmediate());
  await lastTurn;
  signal.throwIfAborted();
  const { prompt, constraint } = planReply(request, model);
  const { contextLength } = model.engine;
  if (cannotFit(prompt, contextLength, model.tokenizer.vocabulary)) {
    throw overflow(contextLength, `the prompt has ${prompt.length} characters`, 'messages');
  }
  const promptIds = await model.tokenizer.encodePrompt(prompt, signal);
  const room = contextLength - promptIds.length;
  if (room < 1) throw overflow(contextLength, `the prompt has ${promptIds.length} tokens`, 'messages');
  const { maxTokens = room } = request;
  if (maxTokens > room) {
    const need = `the prompt has ${promptIds.length} tokens and ${maxTokens} more are asked for`;
    throw overflow(contextLength, need, 'maxTokens');
  }
  const thought = request.enableInReasoning || model.parser?.readsReasoning ? undefined : model.reasoningParser;
  const generate: GenerateRequest = {
    promptIds,
    maxTokens,
    sampling: overlay(model.defaults.sampling, request.sampling ?? {}),
    stopIds: [...model.stopIds, ...(request.stopIds ?? [])],
    stop: request.stop,
    grammar: constraint.grammar && (thought?.wrapGrammar(constraint.grammar, prompt) ?? constraint.grammar),
    // Made on demand, since only an engine that drafts reads them.
    get hints() {
      return callHints(constraint.tools, model.parser);
    },
    logprobs: request.logprobs,
  };
  return { prompt, constraint, generate };
}

/** The prompt's text and what is allowed after it. */
export function planReply(request: ChatRequest, model: Model): { prompt: string; constraint: Constraint } {
  checkRequest(request, model);
  const constraint = constraintOf(request, model);
  const prompt = renderPrompt(request, model);
  const { reasoningParser } = model;
  // Constrained from its first token inside an open thought, the whole answer would be read as reasoning.
  const closesThought = constraint.grammar && request.enableInReasoning && reasoningParser?.startsInside(prompt);
  return { prompt: closesThought ? prompt + reasoningParser?.closer : prompt, constraint };
}

/** Spares tokenizing a text that even the longest tokens could not fit into the context. */
function cannotFit(prompt: string, contextLength: number, vocabulary: Vocabulary): boolean {
  if (prompt.length <= 16 * contextLength) return false;
  for (let id = 0; id < vocabulary.size; id++) {
    if (vocabulary.bytes(id).length * contextLength >= prompt.length) return false;
  }
  return true;
}

function overflow(contextLength: number, need: string, param: string): TenonError {
  return new TenonError(
    'context_overflow',
    `This model's maximum context length is ${contextLength} tokens, but ${need}.`,
    {
      remedy: param === 'messages' ? 'Shorten the messages or the tools.' : 'Ask for fewer, or shorten the messages.',
      param,
    },
  );
}
