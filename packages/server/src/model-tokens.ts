import type { ModelTokens, Runtime } from '@tenon/core';
import { ApiError } from './http/errors.ts';

/** The model's token ids, for a request that cannot be served without them. */
export function tokensOf({ model }: Runtime): ModelTokens {
  if (model.tokens) return model.tokens;
  throw new ApiError(400, `The model ${model.id} does not show its tokens.`, 'model');
}
