import { setMaxListeners } from 'node:events';
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SseError } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  type ElicitRequestParams,
  ElicitRequestSchema,
  type ElicitResult,
  McpError,
  PromptListChangedNotificationSchema,
  ResourceListChangedNotificationSchema,
  ToolListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { type Host, messageOf } from '@tenon/core';
import { MAX_TIMER_MS } from '../config/fields.ts';
import type { Endpoint, ServerSettings } from '../config/settings.ts';
import type { McpClient } from '../options.ts';
import { splitBatches } from '../transport/batches.ts';
import { httpTransport, isUnknownAddress } from '../transport/http.ts';
import { StdioTransport } from '../transport/stdio.ts';
import { type Channel, channelOf } from './channel.ts';
import { untilAborted, within } from './deadline.ts';
import type { ListName } from './pages.ts';

const PING_MS = 5000;
const GOODBYE_MS = 1000;
const STDERR_KEPT = 8192;

/** A list whose changes a server announces. */
export type Changing = 'tools' | 'resources' | 'prompts';

/** What a connection tells its owner. */
export interface ConnectionListener {
  logger: Pick<Host['logger'], 'debug'>;
  changed(list: Changing): void;
  elicit: ((params: ElicitRequestParams, signal: AbortSignal) => Promise<ElicitResult>) | undefined;
}

/** One session with a server, from its start until it is lost. It is never opened twice. */
export class Connection {
  readonly channel: Channel;
  readonly #settings: ServerSettings;
  readonly #listener: ConnectionListener;
  readonly #client: Client;
  /** That client, or the one that was lent in its place. */
  readonly #peer: McpClient;
  readonly #lifetime = new AbortController();
  #transport: Transport | undefined;
  #stderr = '';
  #ready = false;
  #ping: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  constructor(settings: ServerSettings, listener: ConnectionListener) {
    const { elicit } = listener;
    const capabilities = elicit ? { elicitation: { form: { applyDefaults: true }, url: {} } } : {};
    const client = new Client({ name: 'tenon', version: '0.1.0' }, { capabilities });
    if (elicit) client.setRequestHandler(ElicitRequestSchema, ({ params }, { signal }) => elicit(params, signal));
    client.setNotificationHandler(ToolListChangedNotificationSchema, () => listener.changed('tools'));
    client.setNotificationHandler(ResourceListChangedNotificationSchema, () => listener.changed('resources'));
    client.setNotificationHandler(PromptListChangedNotificationSchema, () => listener.changed('prompts'));
    client.onclose = () => this.#ready && this.#lose('it closed the connection');
    client.onerror = (error) => this.#ready && this.#onError(error);
    setMaxListeners(0, this.lost);
    this.#settings = settings;
    this.#listener = listener;
    this.#client = client;
    this.#peer = settings.endpoint.kind === 'client' ? settings.endpoint.client : client;
    this.channel = channelOf(this.#peer);
  }

  /** Aborts when the connection is over, with an error that says why. */
  get lost(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** The end of what the process wrote to stderr, which is for people and never for the model. */
  get stderr(): string {
    return this.#settings.redact(this.#stderr).trim().slice(-1000);
  }

  /** What the server said of how to use it, when it started. */
  get instructions(): string | undefined {
    return this.#peer.getInstructions?.()?.trim() || undefined;
  }

  /** Whether the server declared a list when it started. A lent client that cannot say is taken to have tools alone. */
  declares(list: ListName): boolean {
    const capabilities = this.#peer.getServerCapabilities?.() ?? { tools: {} };
    return Boolean(Reflect.get(capabilities, list === 'resourceTemplates' ? 'resources' : list));
  }

  async open(): Promise<void> {
    const { endpoint, startTimeoutMs } = this.#settings;
    if (endpoint.kind === 'client') return;
    await within(startTimeoutMs, this.lost, () =>
      this.#connect(endpoint).catch(async (error: unknown) => {
        if (endpoint.kind !== 'http' || !isUnknownAddress(error)) throw error;
        await this.#connect({ ...endpoint, kind: 'sse' }).catch(() => Promise.reject(error));
      }),
    );
    this.#ready = true;
  }

  /** Drops a server that does not answer a ping either, so that the next call starts it afresh. */
  async dropIfHung(): Promise<void> {
    if (!this.#ready) return;
    const limitMs = Math.min(PING_MS, this.#settings.timeoutMs);
    await within(limitMs, this.lost, () => this.#pinged()).catch(() => this.#lose('it stopped answering'));
  }

  /** Resolves when the server's processes have gone. Only the first reason counts. */
  close(reason: string): Promise<void> {
    const wasHealthy = this.#ready && !this.lost.aborted;
    this.#lifetime.abort(new Error(reason));
    this.#closing ??= this.#shutDown(wasHealthy);
    return this.#closing;
  }

  readonly #lose = (reason: string): void => {
    this.#lifetime.abort(new Error(reason));
    queueMicrotask(() => void this.close(reason));
  };

  async #shutDown(sayGoodbye: boolean): Promise<void> {
    const transport = this.#transport;
    if (sayGoodbye && transport instanceof StreamableHTTPClientTransport) {
      await untilAborted(transport.terminateSession(), AbortSignal.timeout(GOODBYE_MS)).catch(this.#log);
    }
    await transport?.close().catch(this.#log);
  }

  async #connect(endpoint: Exclude<Endpoint, { kind: 'client' }>): Promise<void> {
    const transport = await this.#transportTo(endpoint);
    this.lost.throwIfAborted();
    this.#transport = transport;
    // The client has put its handler on the transport by the time that it starts to wait.
    const connecting = this.#client.connect(transport, { timeout: MAX_TIMER_MS });
    splitBatches(transport);
    await connecting;
  }

  async #transportTo(endpoint: Exclude<Endpoint, { kind: 'client' }>): Promise<Transport> {
    if (endpoint.kind === 'transport') {
      const { transport } = endpoint;
      return (typeof transport === 'function' ? await transport() : transport) as Transport;
    }
    if (endpoint.kind !== 'stdio') return httpTransport(endpoint, this.#lose);
    const stderr = (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR_KEPT);
      this.#listener.logger.debug({ stderr: this.#settings.redact(text) }, 'server output');
    };
    return new StdioTransport(endpoint, { stderr, lost: this.#lose });
  }

  readonly #log = (error: unknown): void => {
    this.#listener.logger.debug(this.#settings.redact(messageOf(error).slice(0, STDERR_KEPT)));
  };

  #onError(error: Error): void {
    this.#log(error);
    // The server has answered, so it lives, and a ping could only start a second sign-in.
    if (error instanceof UnauthorizedError || error instanceof StreamableHTTPError) return;
    // An SSE stream is the session: the one that would replace it was never initialised.
    if (error instanceof SseError) this.#lose('its event stream broke');
    // Over HTTP a death shows only as a broken stream, which a healthy server may also have. A ping tells them apart.
    else if (this.#settings.endpoint.kind === 'http' && !this.lost.aborted) void this.#pinged();
  }

  /** Resolves on any answer, an error included. If the ping cannot be delivered, the connection is lost. */
  #pinged(): Promise<void> {
    this.#ping ??= this.#client
      .ping({ timeout: MAX_TIMER_MS })
      .catch((error: unknown) => error instanceof McpError || this.#lose('it can no longer be reached'))
      .then(() => {
        this.#ping = undefined;
      });
    return this.#ping;
  }
}
