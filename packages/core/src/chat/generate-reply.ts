import type { EngineEvent, GenerateRequest } from '../contracts/engine.ts';
import { TenonError } from '../errors.ts';
import type { ChatEvent, ReplyUsage } from './events.ts';
import type { Model } from './model.ts';
import { prepare } from './prepare.ts';
import { Reading } from './read-reply.ts';
import type { ChatRequest } from './request.ts';

type Finish = Extract<EngineEvent, { type: 'finish' }>;

/** Generates one reply: request to prompt and grammar, to the engine's text, through the readers, to events. */
export async function generateReply(
  request: ChatRequest,
  model: Model,
  emit: (event: ChatEvent) => void,
  signal: AbortSignal,
): Promise<void> {
  const { prompt, constraint, generate } = await prepare(request, model, signal);
  const { parser, reasoningParser, tokenizer } = model;
  // With no grammar of its own to frame an answer format, such a parser would take the bare answer for thought.
  const isBareAnswer = constraint.grammar && parser?.readsReasoning && !parser.grammar;
  const reading = new Reading({ ...(!isBareAnswer && { parser, reasoningParser }), prompt, ...constraint }, emit);
  const promptTokens = generate.promptIds.length;
  const usage: ReplyUsage = { promptTokens, cachedTokens: 0, completionTokens: 0, reasoningTokens: 0 };
  const ids: number[] = [];
  let text = '';
  let started = false;

  /** Reads the engine's text until it finishes, or until `enough` holds. */
  async function read(part: GenerateRequest, enough: () => boolean): Promise<Finish | undefined> {
    const tokensBefore = ids.length;
    for await (const event of model.engine.generate(part, signal)) {
      if (event.type === 'finish') {
        usage.cachedTokens = Math.min(event.usage.cachedTokens, promptTokens);
        usage.completionTokens = tokensBefore + event.usage.completionTokens;
        return event;
      }
      if (event.type === 'chunk') take(event);
      else if (!started) {
        started = true;
        emit({ type: 'start', promptTokens });
        for (const warning of event.warnings) emit({ type: 'warning', warning });
      }
      if (enough()) return undefined;
    }
    throw new TenonError('engine_failed', 'The engine ended a reply with no finish event.');
  }

  function take(chunk: Extract<EngineEvent, { type: 'chunk' }>): void {
    const chunkIds = chunk.ids ?? tokenizer.encode(chunk.text);
    for (const id of chunkIds) ids.push(id);
    text += chunk.text;
    if (chunk.logprobs?.length) emit({ type: 'logprobs', tokens: chunk.logprobs });
    reading.push(chunk.text);
    usage.completionTokens = ids.length;
    if (reading.thinking) usage.reasoningTokens += chunkIds.length;
  }

  // A grammar ends the reply after the last call by itself.
  const hasAllCalls = () => !generate.grammar && reading.calls === constraint.maxCalls;
  const closer = reasoningParser?.closer ?? '';
  const isOverBudget = () =>
    reading.thinking &&
    usage.reasoningTokens >= (request.reasoningBudget ?? Number.POSITIVE_INFINITY) &&
    !text.includes(closer.trim());

  let finish = await read(generate, () => hasAllCalls() || isOverBudget());
  let cause = finish?.cause ?? 'stop';
  if (!finish && !hasAllCalls()) {
    take({ type: 'chunk', text: closer });
    const promptIds = generate.promptIds.concat(ids);
    const maxTokens = generate.maxTokens - ids.length;
    if (maxTokens > 0)
      finish = await read({ ...generate, promptIds, maxTokens, grammar: constraint.grammar }, hasAllCalls);
    cause = maxTokens > 0 ? (finish?.cause ?? 'stop') : 'length';
  }

  reading.end(cause);
  const stoppedBy = finish?.stoppedBy === model.stopIds[0] ? undefined : finish?.stoppedBy;
  const reason = cause === 'stop' && reading.calls > 0 ? 'tool-calls' : cause;
  emit({ type: 'finish', reason, ...(stoppedBy !== undefined && { stoppedBy }), usage });
}
