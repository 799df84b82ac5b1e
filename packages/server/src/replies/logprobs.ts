import type { ChatModel, TokenLogprob } from '@tenon/core';
import { tokensOf } from '../model-tokens.ts';

/** JSON has no infinity, and this is what OpenAI and vLLM send in its place. */
const IMPOSSIBLE = -9999;
const UTF8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** A token's text, with U+FFFD for a part of a character. */
export function tokenText(bytes: Uint8Array): string {
  return UTF8.decode(bytes);
}

/** Makes the function that words a token's log probabilities as OpenAI's APIs do. `param` asked for them. */
export function logprobDescriber(model: ChatModel, param: string, asIds = false): (token: TokenLogprob) => object {
  const { vocabulary } = tokensOf(model, 'Log probabilities need', param);
  const describe = ({ id, logprob }: TokenLogprob['top'][number]) => {
    const bytes = vocabulary.bytes(id);
    return {
      token: asIds ? `token_id:${id}` : tokenText(bytes),
      logprob: Math.max(logprob, IMPOSSIBLE),
      bytes: [...bytes],
    };
  };
  return (token) => ({ ...describe(token), top_logprobs: token.top.map(describe) });
}
