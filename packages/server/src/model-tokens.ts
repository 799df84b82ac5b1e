import type { ChatModel, ModelTokens } from '@tenon/core';
import { ApiError } from './http/errors.ts';

/** Refuses what needs token ids on a model that shows none. `subject` opens the message, and ends with its verb. */
export function tokensOf({ id, tokens }: ChatModel, subject: string, param?: string): ModelTokens {
  if (tokens) return tokens;
  throw new ApiError(400, `${subject} the model's tokenizer, and ${id} is served without one.`, param);
}
