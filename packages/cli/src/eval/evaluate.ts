import { type ChatRequest, type ErrorCode, type Runtime, type StrictLevel, TenonError } from '@tenon/core';
import type { Question } from './questions.ts';
import { type Answer, score, type Verdict } from './score.ts';

/** One way of constraining the replies. */
export interface Setting {
  strictLevel: StrictLevel;
  keyOrder: 'any' | 'schema';
}

/** A question that was not answered rightly. For one that was refused, the text is the reason. */
export interface Miss extends Answer {
  id: string;
  verdict: Exclude<Verdict, 'correct'> | 'refused';
}

/** How the questions went under one setting. */
export interface Outcome extends Setting {
  counts: Record<Verdict | 'refused', number>;
  replySeconds: number;
  misses: Miss[];
}

/** How the questions went. Each prompt is read once, so that no setting is timed on another's cache. */
export interface Evaluation {
  model: string;
  questions: number;
  promptSeconds: number;
  outcomes: Outcome[];
}

/** Faults of one question or one reply. Any other error ends the evaluation. */
const REFUSALS: readonly ErrorCode[] = [
  'invalid_request',
  'context_overflow',
  'invalid_grammar',
  'unenforceable',
  'limit_exceeded',
  'template_error',
  'grammar_dead_end',
];

/** Asks each question greedily under each setting, one request at a time. Aborting ends it after the question in hand. */
export async function evaluate(
  runtime: Runtime,
  questions: readonly Question[],
  settings: readonly Setting[],
  options: { maxTokens: number; onProgress(done: number): void; signal?: AbortSignal },
): Promise<Evaluation> {
  const outcomes = settings.map((setting): Outcome => {
    const counts = { correct: 0, wrong_tool: 0, wrong_arguments: 0, call_as_text: 0, refused: 0 };
    return { ...setting, counts, replySeconds: 0, misses: [] };
  });
  let [promptSeconds, asked] = [0, 0];
  for (const { id, messages, tools, expect } of questions) {
    const request = { messages, tools, sampling: { temperature: 0 } };
    promptSeconds += (await ask(runtime, { ...request, strictLevel: 'auto', maxTokens: 1 })).seconds;
    for (const outcome of outcomes) {
      const { strictLevel, keyOrder } = outcome;
      const { answer, refused, seconds } = await ask(runtime, {
        ...request,
        strictLevel,
        keyOrder,
        maxTokens: options.maxTokens,
      });
      const verdict = refused ? 'refused' : score(answer, expect);
      outcome.counts[verdict]++;
      outcome.replySeconds += seconds;
      if (verdict !== 'correct') outcome.misses.push({ id, verdict, ...answer });
    }
    options.onProgress(++asked);
    if (options.signal?.aborted) break;
  }
  return { model: runtime.model.id, questions: asked, promptSeconds, outcomes };
}

async function ask(
  runtime: Runtime,
  request: ChatRequest,
): Promise<{ answer: Answer; refused: boolean; seconds: number }> {
  const start = performance.now();
  const timed = (answer: Answer, refused: boolean) => ({
    answer,
    refused,
    seconds: (performance.now() - start) / 1000,
  });
  try {
    const { content, toolCalls = [] } = (await runtime.chat(request).result()).message;
    return timed(
      { text: content, calls: toolCalls.map((call) => ({ name: call.name, arguments: call.arguments })) },
      false,
    );
  } catch (error) {
    if (!TenonError.isInstance(error) || !REFUSALS.includes(error.code)) throw error;
    return timed({ text: error.message, calls: [] }, true);
  }
}
