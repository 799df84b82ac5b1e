import type {
  LanguageModelV3ReasoningPart,
  LanguageModelV3StreamPart,
  LanguageModelV3Usage,
  SharedV3Warning,
} from '@ai-sdk/provider';
import type { BackendPart, ReplyUsage, Warning } from '@tenon/core';
import type { Memo } from './memo.ts';

type Of<Type> = Extract<LanguageModelV3StreamPart, { type: Type }>;

const STILL_THERE: BackendPart = { type: 'text', text: '' };
const FILTERED = { code: 'content_filtered', message: "The provider's content filter ended the reply." };

/** A provider's stream as parts. */
export async function* partsOf(stream: AsyncIterable<LanguageModelV3StreamPart>): AsyncGenerator<BackendPart> {
  const thoughts = new Map<string, LanguageModelV3ReasoningPart>();
  /** Calls whose input has begun to stream. A provider may never finish one that is cut off or is no JSON. */
  const unfinished = new Map<string, { name: string; arguments: string }>();
  let calls = 0;
  for await (const part of stream) {
    yield STILL_THERE;
    switch (part.type) {
      case 'stream-start':
        for (const warning of part.warnings) yield { type: 'warning', warning: warningOf(warning) };
        break;
      case 'text-delta':
        yield { type: 'text', text: part.delta };
        break;
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end': {
        const text = 'delta' in part ? part.delta : '';
        const thought = thoughts.get(part.id) ?? { type: 'reasoning', text: '' };
        const marks = part.providerMetadata && { providerOptions: part.providerMetadata };
        thoughts.set(part.id, { ...thought, text: thought.text + text, ...marks });
        yield { type: 'reasoning', text };
        break;
      }
      case 'tool-input-start':
        if (!part.providerExecuted) unfinished.set(part.id, { name: part.toolName, arguments: '' });
        break;
      case 'tool-input-delta': {
        const call = unfinished.get(part.id);
        if (call) call.arguments += part.delta;
        break;
      }
      case 'tool-call':
        unfinished.delete(part.toolCallId);
        // What the provider ran itself must not run again here.
        if (part.providerExecuted) break;
        yield {
          type: 'call',
          key: String(calls++),
          name: part.toolName,
          arguments: part.input,
          ...memoFor(part, thoughts),
        };
        break;
      case 'error':
        throw part.error;
      case 'finish':
        for (const call of unfinished.values()) yield { type: 'call', key: String(calls++), ...call };
        yield* ending(part);
    }
  }
}

/** Takes the thoughts so far, so that each goes back once. */
function memoFor({ providerMetadata }: Of<'tool-call'>, thoughts: Map<string, LanguageModelV3ReasoningPart>) {
  const isSigned = [...thoughts.values()].some(({ providerOptions }) => providerOptions);
  const memo: Memo = {
    thoughts: isSigned ? [...thoughts.values()] : [],
    ...(providerMetadata && { providerOptions: providerMetadata }),
  };
  thoughts.clear();
  return isSigned || providerMetadata ? { memo: JSON.parse(JSON.stringify(memo)) } : {};
}

function* ending({ finishReason: { unified, raw }, usage }: Of<'finish'>): Generator<BackendPart> {
  // This is how providers end a stream that broke off.
  if (unified === 'other' && raw === undefined) return;
  if (unified === 'error') throw new Error(`It ended the reply with the reason "${raw ?? unified}"`);
  if (unified === 'content-filter') yield { type: 'warning', warning: FILTERED };
  const isCut = unified === 'length' || unified === 'content-filter';
  yield { type: 'finish', cause: isCut ? 'length' : 'stop', usage: usageOf(usage) };
}

function usageOf({ inputTokens, outputTokens }: LanguageModelV3Usage): ReplyUsage {
  return {
    promptTokens: inputTokens.total ?? 0,
    cachedTokens: inputTokens.cacheRead ?? 0,
    completionTokens: outputTokens.total ?? 0,
    reasoningTokens: outputTokens.reasoning ?? 0,
  };
}

function warningOf(warning: SharedV3Warning): Warning {
  if (warning.type === 'other') return { code: 'provider_warning', message: warning.message };
  const fault = warning.type === 'unsupported' ? 'does not support' : 'only imitates';
  return {
    code: 'provider_warning',
    message: `The provider ${fault} ${warning.feature}. ${warning.details ?? ''}`.trim(),
  };
}
