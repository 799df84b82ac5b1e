import { isObject } from '@tenon/core/internal';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { closeSignal } from './http/connection.ts';
import { ApiError } from './http/errors.ts';
import { listOf, quote, readBody } from './requests/read-body.ts';
import type { Service } from './service.ts';
import type { Warnings } from './warnings.ts';

/** OpenAI's limit. */
const MAX_INPUTS = 2048;

const embeddingsBody = z.object({
  model: z.string().nullish(),
  input: z.preprocess((input) => (typeof input === 'string' ? [input] : input), listOf(z.string(), MAX_INPUTS)),
  encoding_format: z.enum(['float', 'base64']).nullish(),
  dimensions: z.int().nullish(),
});

/** `POST /v1/embeddings`: a vector for each text. */
export async function embeddings(
  { runtime: { embedder } }: Service,
  reply: FastifyReply,
  warnings: Warnings,
): Promise<object> {
  if (!embedder) throw new ApiError(404, 'This server has no embedding model. Start it with --embedding-model.');
  const json = reply.request.body;
  const first = isObject(json) && Array.isArray(json.input) ? json.input[0] : undefined;
  if (typeof first === 'number' || Array.isArray(first)) {
    const remedy = 'In LangChain, set check_embedding_ctx_length=False.';
    throw new ApiError(400, `Send texts: token ids mean something else to each model. ${remedy}`, 'input');
  }
  const { model, input, encoding_format: format, dimensions } = readBody(json, embeddingsBody);
  // Vectors of different models cannot be compared, so none is given under another's name.
  if (model && model !== embedder.id) {
    throw new ApiError(
      404,
      `The model ${quote(model)} does not exist. This server embeds with ${embedder.id}.`,
      'model',
    );
  }
  if (input.length === 0) throw new ApiError(400, 'The input is empty.', 'input');
  if ((dimensions ?? embedder.dimensions) !== embedder.dimensions) {
    throw new ApiError(400, `The vectors of ${embedder.id} have ${embedder.dimensions} dimensions.`, 'dimensions');
  }

  const { vectors, tokens, truncated } = await embedder.embed(input, { signal: closeSignal(reply) });
  if (truncated.length > 0) {
    const message = `Only the start of a text that is too long for the model is read. That holds for ${truncated.length}, of which the first is input[${truncated[0]}].`;
    warnings.add('input_truncated', message);
  }
  const encoded = (vector: Float32Array) =>
    format === 'base64'
      ? Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength).toString('base64')
      : [...vector];
  return {
    object: 'list',
    model: embedder.id,
    data: vectors.map((vector, index) => ({ object: 'embedding', index, embedding: encoded(vector) })),
    usage: { prompt_tokens: tokens, total_tokens: tokens },
    warnings: warnings.list(),
  };
}
