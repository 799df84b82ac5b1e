import { setTimeout } from 'node:timers/promises';
import { type Host, type JsonObject, type ServerState, TenonError, type ToolContext } from '@tenon/core';
import type { ServerSettings } from '../config/settings.ts';
import { type Inventory, takeInventory } from '../content/inventory.ts';
import type { McpOptions } from '../options.ts';
import { isUnknownAddress, wasTurnedAway } from '../transport/http.ts';
import { shorten } from './blocks.ts';
import { Calls } from './calls.ts';
import type { Method } from './channel.ts';
import { type Changing, Connection } from './connection.ts';
import { untilAborted, within } from './deadline.ts';
import { explain, isRefusal } from './failure.ts';
import { type ListedTool, listTools } from './listing.ts';
import { entriesOf, type ListName } from './pages.ts';

/** Who hears from a server. */
export interface Listener extends Pick<McpOptions, 'onElicit' | 'onUserText'> {
  onChange?(list: Changing): void;
}

/** Why a request has no result. The reason is a clause, with no secret in it. */
export interface Failure {
  fate: 'unsent' | 'refused' | 'unknown';
  reason: string;
  cause?: unknown;
}

type Context = Pick<ToolContext, 'signal' | 'progress'>;
type Sent<Answer> = { answer: Answer } | Failure;

/** How long a step waits for a server that is listed anew, or tried again after failing to start. */
const STEP_WAIT_MS = 3000;
const MAX_BACKOFF_MS = 30_000;

/** One configured server over all its connections: it is started again when needed, and remembers its tools. */
export class Server {
  readonly settings: ServerSettings;
  readonly calls: Calls;
  readonly listener: Listener;
  /** Known once the server has started. */
  inventory: Inventory | undefined;
  readonly #host: Pick<Host, 'logger' | 'warn'>;
  /** The newest connection, and those that are still shutting down. */
  readonly #connections = new Set<Connection>();
  #current: Connection | undefined;
  #pending: Promise<Connection> | undefined;
  #hangCheck: Promise<void> | undefined;
  #tools: Map<string, ListedTool> | undefined;
  #instructions: string | undefined;
  #lastError: string | undefined;
  #stale = true;
  #failures = 0;
  #retryAt = 0;
  #closed = false;

  constructor(settings: ServerSettings, host: Pick<Host, 'logger' | 'warn'>, listener: Listener) {
    this.settings = settings;
    this.#host = { logger: host.logger.child({ server: settings.key }), warn: host.warn };
    this.calls = new Calls(settings, listener.onElicit, (code, problem) => this.warn(code, problem));
    this.listener = listener;
  }

  /** A trusted server's instructions for the model, under a label that says whose they are. */
  get instructions(): string | undefined {
    const { key, trusted, maxResultLength, redact } = this.settings;
    if (!trusted || !this.#instructions) return undefined;
    const text = shorten(redact(this.#instructions), maxResultLength);
    return `The MCP server "${key}" gives these instructions for its tools:\n${text}`;
  }

  get state(): ServerState {
    const state = this.#current ? 'connected' : this.#pending ? 'starting' : 'down';
    return { server: this.settings.key, state, lastError: this.#lastError };
  }

  /** Never rejects: a failure is a warning. */
  async start(): Promise<void> {
    await this.#ready().catch(() => {});
  }

  /** The tools last listed, if ever. A server that is down keeps them, and a call to one starts it again. */
  async tools(): Promise<ListedTool[] | undefined> {
    const needed = this.#current ? this.#stale : !this.#tools;
    if (needed && Date.now() >= this.#retryAt) {
      await Promise.race([this.start(), setTimeout(STEP_WAIT_MS, undefined, { ref: false })]);
    }
    return this.#tools && [...this.#tools.values()];
  }

  /** Sends a request at most once, and only while the server still lists `tool` as it was. Only cancelling rejects. */
  send(method: Method, params: JsonObject, context: Context, tool?: ListedTool): Promise<Sent<unknown>> {
    return this.#attempt(context.signal, async (connection) => {
      if (tool && this.#tools?.get(tool.name)?.fingerprint !== tool.fingerprint) {
        return { fate: 'unsent', reason: 'it has changed or withdrawn this tool since the call was made' };
      }
      const sent = await this.calls.send(connection, method, params, context);
      if ('answer' in sent) return sent;
      this.#hangCheck = connection.dropIfHung();
      return { fate: 'unknown', reason: sent.late };
    });
  }

  /** Sends a request that changes nothing, and interprets its answer. A failure of either rejects. */
  async read<T>(
    method: Method,
    params: JsonObject,
    {
      signal = new AbortController().signal,
      progress = () => {},
    }: { [Key in keyof Context]?: Context[Key] | undefined },
    interpret: (answer: unknown) => T,
  ): Promise<T> {
    const sent = await this.send(method, params, { signal, progress });
    if ('fate' in sent) throw this.#errorOf(method, sent);
    try {
      return interpret(sent.answer);
    } catch (error) {
      throw this.#errorOf(method, this.#failure('refused', error));
    }
  }

  /** All entries of a list, as they are now and unchecked. */
  async list(list: ListName, signal: AbortSignal = new AbortController().signal): Promise<unknown[]> {
    const report = (problem: string) => this.warn('mcp_list_cut', problem);
    const sent = await this.#attempt(signal, (connection) =>
      within(this.settings.timeoutMs, AbortSignal.any([signal, connection.lost]), async (inTime) => {
        const answer: unknown[] = [];
        if (!connection.declares(list)) return { answer };
        for await (const entry of entriesOf(list, connection.channel, inTime, report)) answer.push(entry);
        return { answer };
      }),
    );
    if ('fate' in sent) throw this.#errorOf(`the request for its ${list}`, sent);
    return sent.answer;
  }

  warn(code: string, problem: string, stderr = ''): void {
    if (this.#closed) return;
    const message = `The MCP server "${this.settings.key}" ${shorten(this.settings.redact(problem), 2000)}.`;
    this.#lastError = stderr ? `${message} Its last output:\n${stderr}` : message;
    this.#host.warn({ code, message: this.#lastError });
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#connections].map((connection) => connection.close('the bridge was closed')));
  }

  async #attempt<Answer>(
    signal: AbortSignal,
    work: (connection: Connection) => Promise<Sent<Answer>>,
    mayResend = true,
  ): Promise<Sent<Answer>> {
    let connection: Connection | undefined;
    try {
      connection = await untilAborted(this.#ready(), signal);
      return await work(connection);
    } catch (error) {
      signal.throwIfAborted();
      if (connection && isUnknownAddress(error) && mayResend) {
        // The server has forgotten the session, and turned the request away unread.
        void connection.close('its session ended');
        return this.#attempt(signal, work, false);
      }
      if (!connection || wasTurnedAway(error)) return this.#failure('unsent', error);
      return this.#failure(isRefusal(error) ? 'refused' : 'unknown', error);
    }
  }

  /** A live connection whose tools are known. Callers that come together share one attempt. */
  #ready(): Promise<Connection> {
    this.#pending ??= this.#prepare().finally(() => {
      this.#pending = undefined;
    });
    return this.#pending;
  }

  async #prepare(): Promise<Connection> {
    await this.#hangCheck;
    if (this.#closed) throw new TenonError('disposed', 'the bridge was closed');
    const fresh = !this.#current;
    const connection = this.#current ?? this.#newConnection();
    try {
      if (fresh) await connection.open();
      if (fresh || this.#stale) await this.#list(connection);
      connection.lost.throwIfAborted();
      this.#current = connection;
      this.#instructions = connection.instructions;
      this.#failures = 0;
      return connection;
    } catch (error) {
      this.#retryAt = Date.now() + Math.min(1000 * 2 ** this.#failures++, MAX_BACKOFF_MS);
      if (fresh) {
        void connection.close(explain(error));
        this.warn('mcp_server_failed', `could not be started: ${explain(error)}`, connection.stderr);
      } else if (!connection.lost.aborted) {
        this.#stale = true;
        this.#hangCheck = connection.dropIfHung();
        this.warn('mcp_server_failed', `could not list its tools: ${explain(error)}`);
      }
      throw error;
    }
  }

  #newConnection(): Connection {
    const connection = new Connection(this.settings, {
      logger: this.#host.logger,
      elicit: this.listener.onElicit ? (params, signal) => this.calls.elicit(params, signal) : undefined,
      changed: (list) => {
        // Resources may change all the time, and the tools for them need only know that there are some.
        if (list !== 'resources' || !this.inventory?.hasResources) this.#stale = true;
        this.listener.onChange?.(list);
      },
    });
    this.#connections.add(connection);
    connection.lost.addEventListener('abort', () => {
      const reason = explain(connection.lost.reason);
      queueMicrotask(() => connection.close(reason).then(() => this.#connections.delete(connection)));
      if (this.#current !== connection) return;
      this.#current = undefined;
      this.warn('mcp_server_lost', `was lost, and will be reconnected when needed: ${reason}`, connection.stderr);
    });
    return connection;
  }

  async #list(connection: Connection): Promise<void> {
    // The notifications of a borrowed client go to its owner, so its list is never taken as current.
    this.#stale = this.settings.endpoint.kind === 'client';
    const report = (problem: string) => this.warn('mcp_tool_left_out', problem);
    const listed = connection.declares('tools')
      ? await within(this.settings.startTimeoutMs, connection.lost, (signal) =>
          listTools(connection.channel, signal, report),
        )
      : new Map<string, ListedTool>();
    this.inventory = await takeInventory(connection, this.settings);
    // Tools keep their places and new ones go last, which spares the prompt cache.
    const tools = this.#tools ?? new Map<string, ListedTool>();
    for (const name of tools.keys()) if (!listed.has(name)) tools.delete(name);
    for (const [name, tool] of listed) if (tools.get(name)?.fingerprint !== tool.fingerprint) tools.set(name, tool);
    this.#tools = tools;
  }

  #failure(fate: Failure['fate'], cause: unknown): Failure {
    return { fate, reason: shorten(this.settings.redact(explain(cause)), 2000), cause };
  }

  #errorOf(request: string, { reason }: Failure): TenonError {
    return new TenonError('tool_server_failed', `The MCP server "${this.settings.key}" failed ${request}: ${reason}.`);
  }
}
