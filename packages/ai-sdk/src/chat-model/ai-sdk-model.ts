import { APICallError, type LanguageModelV3, type SharedV3ProviderOptions } from '@ai-sdk/provider';
import {
  type BackendFailure,
  checkOptions,
  type KnownOptions,
  type MessageBackend,
  type MessageModelOptions,
  messageModel,
  messageOf,
  type Plugin,
  TenonError,
} from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { callOptionsOf } from './call-options.ts';
import { partsOf } from './parts.ts';

/** How a language model of the AI SDK is called. */
export interface AiSdkModelOptions extends MessageModelOptions {
  /** Passed to the provider with every request. */
  providerOptions?: SharedV3ProviderOptions | undefined;
}

const KNOWN: KnownOptions<AiSdkModelOptions> = {
  providerOptions: 'object',
  contextLength: 'number',
  stallTimeoutMs: 'number',
  retries: 'number',
};

/**
 * Makes a language model of AI SDK 6 the runtime's model. The provider only writes the replies: Tenon runs the loop,
 * the gate and the tools.
 *
 * @example
 * const runtime = await createRuntime({ plugins: [aiSdkModel(openai('gpt-4.1-mini'))] });
 */
export function aiSdkModel(model: LanguageModelV3, options: AiSdkModelOptions = {}): Plugin {
  checkOptions('aiSdkModel()', options, KNOWN);
  if (model?.specificationVersion !== 'v3' || typeof model.doStream !== 'function') {
    throw new TenonError('invalid_config', 'aiSdkModel() takes a language model of the specification v3.', {
      remedy: "Call a provider for AI SDK 6 with the model's name, and pass what it returns.",
    });
  }
  const { providerOptions = {}, ...shared } = options;
  const backend: MessageBackend = {
    label: `The provider ${model.provider}`,
    unsupported: ['minP', 'repetitionPenalty', 'logitBias', 'logprobs', 'stopIds', 'continueFinalMessage'],
    open: async () => ({ id: model.modelId }),
    render: (request, memoOf) => JSON.stringify(callOptionsOf(request, memoOf), null, 2),
    async *send(request, memoOf) {
      if (Object.keys(request.templateVariables ?? {}).length > 0) yield { type: 'warning', warning: NO_VARIABLES };
      const call = { ...callOptionsOf(request, memoOf), providerOptions };
      const { stream } = await model.doStream({ ...call, ...(request.signal && { abortSignal: request.signal }) });
      yield* partsOf(stream);
    },
    explain,
  };
  return messageModel('ai-sdk-model', () => backend, shared);
}

const NO_VARIABLES = {
  code: 'ignored_setting',
  message: 'Template variables have no effect on a model of the AI SDK. Use providerOptions.',
};

function explain(error: unknown): BackendFailure {
  const message = messageOf(error);
  if (!APICallError.isInstance(error)) return { message };
  const body = isObject(error.data) ? error.data.error : undefined;
  return {
    message,
    status: error.statusCode === undefined ? 'unreachable' : error.statusCode >= 300 ? error.statusCode : undefined,
    code: isObject(body) ? `${body.code} ${body.type}` : undefined,
    retryAfter: error.responseHeaders?.['retry-after'],
  };
}
