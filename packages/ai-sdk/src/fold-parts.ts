import type {
  LanguageModelV3Content,
  LanguageModelV3GenerateResult,
  LanguageModelV3StreamPart,
  SharedV3Warning,
} from '@ai-sdk/provider';
import { TenonError } from '@tenon/core';

/** A whole result is its stream folded together. */
export async function foldParts(
  parts: AsyncIterable<LanguageModelV3StreamPart>,
): Promise<LanguageModelV3GenerateResult> {
  const content: LanguageModelV3Content[] = [];
  let warnings: SharedV3Warning[] = [];
  for await (const part of parts) {
    const last = content.at(-1);
    if (part.type === 'stream-start') warnings = part.warnings;
    else if (part.type === 'text-start') content.push({ type: 'text', text: '' });
    else if (part.type === 'reasoning-start') content.push({ type: 'reasoning', text: '' });
    else if (part.type === 'text-delta' && last?.type === 'text') last.text += part.delta;
    else if (part.type === 'reasoning-delta' && last?.type === 'reasoning') last.text += part.delta;
    else if (part.type === 'tool-call') content.push(part);
    else if (part.type === 'error') throw part.error;
    else if (part.type === 'finish') {
      const { type: _, ...ending } = part;
      return { ...ending, content, warnings };
    }
  }
  throw new TenonError('engine_failed', 'The reply ended with no finish event.');
}
