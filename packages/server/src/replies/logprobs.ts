import type { TokenLogprob, Vocabulary } from '@tenon/core';

/** JSON has no infinity, and this is what OpenAI and vLLM send in its place. */
const IMPOSSIBLE = -9999;
const UTF8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** A token's text, with U+FFFD for a part of a character. */
export function tokenText(bytes: Uint8Array): string {
  return UTF8.decode(bytes);
}

/** Words a token's log probabilities as both APIs do. */
export function describeLogprob(token: TokenLogprob, vocabulary: Vocabulary, asIds = false): object {
  const describe = ({ id, logprob }: TokenLogprob['top'][number]) => {
    const bytes = vocabulary.bytes(id);
    return {
      token: asIds ? `token_id:${id}` : tokenText(bytes),
      logprob: Math.max(logprob, IMPOSSIBLE),
      bytes: [...bytes],
    };
  };
  return { ...describe(token), top_logprobs: token.top.map(describe) };
}
