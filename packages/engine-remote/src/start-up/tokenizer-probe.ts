import { TenonError, type Vocabulary } from '@tenon/core';
import type { Remote } from '../engine.ts';
import { stringAt } from '../fields.ts';
import { RefusalError } from '../refusal.ts';
import type { Server } from './server.ts';

const SAMPLED_TOKENS = 256;

export const TOKENIZER_REMEDY = 'Name the checkpoint that the server runs, or that its GGUF file was made from.';

/**
 * Checks that ids mean the same to the server as they do here, for tokens from all over the vocabulary and for these
 * markers. How the server would split a text does not matter, since it is never sent one.
 */
export async function probeTokenizer(
  server: Server,
  remote: Remote,
  markers: ReadonlyMap<string, number>,
): Promise<void> {
  const { detokenize } = remote.settings.dialect;
  const tokens = [...sampleWords(remote.tokenizer.vocabulary), ...markers];
  const mismatch = (evidence: string) =>
    new TenonError('invalid_config', `The tokenizer of ${server.label} is not the checkpoint's: ${evidence}`, {
      remedy: TOKENIZER_REMEDY,
    });

  const body = detokenize.body(
    remote.model,
    tokens.map(([, id]) => id),
  );
  const answer = await server.askIfOffered('detokenize', body).catch((error: unknown) => {
    // This is how a server with a smaller vocabulary answers.
    const outOfRange = error instanceof RefusalError && (error.status === 400 || error.status === 500);
    throw outOfRange ? mismatch(`it cannot decode the checkpoint's ids. ${error.message}`) : error;
  });
  const decoded = stringAt(answer, detokenize.field);
  if (decoded === undefined) {
    return remote.host.warn({
      code: 'tokenizer_unchecked',
      message: `${server.label} does not offer /detokenize, so its tokenizer is compared with the checkpoint's only in a few tokens of the grammar probe.`,
    });
  }

  // Decoders differ in the spaces that they put between tokens.
  let rest = withoutSpaces(decoded);
  for (const [text, id] of tokens) {
    const expected = withoutSpaces(text);
    if (!rest.startsWith(expected)) {
      const found = JSON.stringify(rest.slice(0, expected.length));
      throw mismatch(`token ${id} is ${JSON.stringify(text)} here, and the server has ${found} in its place.`);
    }
    rest = rest.slice(expected.length);
  }
}

/** Tokens spread evenly over the vocabulary, of letters alone, which every decoder spells the same. */
function sampleWords(vocabulary: Vocabulary): [text: string, id: number][] {
  const utf8 = new TextDecoder();
  const stride = Math.ceil(vocabulary.size / SAMPLED_TOKENS);
  const words: [string, number][] = [];
  for (let id = 0; id < vocabulary.size; id += stride) {
    const text = utf8.decode(vocabulary.bytes(id));
    if (/^ ?\p{L}+$/u.test(text)) words.push([text, id]);
  }
  return words;
}

function withoutSpaces(text: string): string {
  return text.replace(/\s/g, '');
}
