import {
  APICallError,
  type LanguageModelV3,
  type LanguageModelV3CallOptions,
  type LanguageModelV3StreamPart,
} from '@ai-sdk/provider';
import { type Runtime, TenonError } from '@tenon/core';
import { convertCall } from './convert-call.ts';
import { foldParts } from './fold-parts.ts';
import { PartMapper } from './stream-parts.ts';

/**
 * A runtime as a language model for version 6 of the Vercel AI SDK. Tenon constrains and reads each reply; the SDK
 * runs the tools and the loop. Tenon's own settings go in `providerOptions.tenon`. The caller disposes of the runtime.
 *
 * @example
 * const { text } = await generateText({ model: languageModel(runtime), prompt: 'Name a tree.' });
 */
export function languageModel(runtime: Runtime): LanguageModelV3 {
  return {
    specificationVersion: 'v3',
    provider: 'tenon',
    modelId: runtime.model.id,
    // Claiming every URL keeps the SDK from downloading a file that would then be refused.
    supportedUrls: { '*/*': [/^/] },
    doStream: async (options) => ({ stream: await startReply(runtime, options) }),
    doGenerate: async (options) => foldParts(await startReply(runtime, options)),
  };
}

/** Rejects if the request is refused. A later failure is an `error` part, and cancelling the stream stops the model. */
function startReply(
  runtime: Runtime,
  options: LanguageModelV3CallOptions,
): Promise<ReadableStream<LanguageModelV3StreamPart>> {
  return new Promise((resolve, reject) => {
    const { request, warnings } = convertCall(options, runtime.model.unsupported);
    const mapper = new PartMapper(warnings);
    let stop = () => {};
    const stream = new ReadableStream<LanguageModelV3StreamPart>({
      start(controller) {
        const subscription = runtime.chat(request).subscribe({
          next(event) {
            resolve(stream);
            for (const part of mapper.map(event)) controller.enqueue(part);
          },
          error(error: unknown) {
            // The SDK knows an abort by the signal's own reason.
            const { abortSignal } = options;
            reject(abortSignal?.aborted ? abortSignal.reason : forRetry(error));
            if (abortSignal?.aborted) return controller.error(abortSignal.reason);
            controller.enqueue({ type: 'error', error });
            controller.close();
          },
          complete: () => controller.close(),
        });
        stop = () => subscription.unsubscribe();
      },
      cancel: () => stop(),
    });
  });
}

/** The SDK backs off and tries again only after an `APICallError`. */
function forRetry(error: unknown): unknown {
  if (!TenonError.isInstance(error) || error.code !== 'busy') return error;
  return new APICallError({
    message: error.message,
    url: 'tenon:',
    requestBodyValues: {},
    statusCode: 429,
    cause: error,
  });
}
