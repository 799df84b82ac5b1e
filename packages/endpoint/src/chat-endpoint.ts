import {
  checkOptions,
  type KnownOptions,
  type MessageBackend,
  type MessageModelOptions,
  messageModel,
  type Plugin,
} from '@tenon/core';
import { bodyOf } from './body.ts';
import { partsOf } from './chunks.ts';
import { type Connection, connectionOf } from './connection.ts';
import { findModel, listModels, type ServedModel } from './models.ts';
import { Quirks } from './quirks.ts';

/** Which endpoint answers, and how patiently it is spoken to. */
export interface ChatEndpointOptions extends MessageModelOptions {
  /** The address before `/chat/completions`, such as `http://localhost:11434/v1`. One with no path gets `/v1`. */
  url: string;
  /** The endpoint's name for the model. The default is its only one. */
  model?: string | undefined;
  /** Sent as a bearer token. It appears in no log, error or state, and none is read from the environment. */
  apiKey?: string | undefined;
}

const KNOWN: KnownOptions<ChatEndpointOptions> = {
  url: 'string',
  model: 'string',
  apiKey: 'string',
  contextLength: 'number',
  stallTimeoutMs: 'number',
  retries: 'number',
};

/**
 * Makes a server of OpenAI's chat completions the runtime's model: Ollama, LM Studio, `llama-server`, a hosted API or
 * a gateway. No checkpoint is needed. With parsers beside it, calls that arrive as text can be rescued.
 */
export function chatEndpoint(options: ChatEndpointOptions): Plugin {
  checkOptions('chatEndpoint()', options, KNOWN);
  const { url, model, apiKey, ...shared } = options ?? {};
  const connection = connectionOf(url, apiKey);
  return messageModel('chat-endpoint', () => backendOf(connection, model), shared);
}

function backendOf(connection: Connection, named: string | undefined): MessageBackend {
  const { client, label, explain } = connection;
  const quirks = new Quirks();
  let served: ServedModel;
  return {
    label,
    explain,
    unsupported: ['logprobs', 'stopIds', 'continueFinalMessage'],
    async open(signal) {
      served = await findModel(connection, named, signal);
      return served;
    },
    ping: (signal) => listModels(client, signal),
    render: (request, memoOf) => JSON.stringify(quirks.fit(bodyOf(request, served, memoOf)), null, 2),
    async *send(request, memoOf) {
      const chunks = await quirks.send(bodyOf(request, served, memoOf), (body) =>
        client.post<AsyncIterable<unknown>>('/chat/completions', { body, stream: true, signal: request.signal }),
      );
      yield* partsOf(chunks);
    },
  };
}
