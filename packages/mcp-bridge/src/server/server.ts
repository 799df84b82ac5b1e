import { setTimeout } from 'node:timers/promises';
import { UrlElicitationRequiredError } from '@modelcontextprotocol/sdk/types.js';
import { type Host, type JsonObject, TenonError, type ToolContext, type ToolResult } from '@tenon/core';
import type { ServerSettings } from '../config/settings.ts';
import type { McpOptions } from '../options.ts';
import { isUnknownAddress, wasTurnedAway } from '../transport/http.ts';
import { Calls } from './calls.ts';
import { Connection } from './connection.ts';
import { shorten } from './content.ts';
import { untilAborted, within } from './deadline.ts';
import { explain, isRefusal } from './failure.ts';
import { type ListedTool, listTools } from './listing.ts';
import { readResult, userText } from './result.ts';

/** How long a step waits for a server that is listed anew, or tried again after failing to start. */
const STEP_WAIT_MS = 3000;
const MAX_BACKOFF_MS = 30_000;

/** One configured server over all its connections: it is started again when needed, and remembers its tools. */
export class Server {
  readonly settings: ServerSettings;
  readonly #host: Pick<Host, 'logger' | 'warn'>;
  readonly #calls: Calls;
  readonly #person: Pick<McpOptions, 'onElicit' | 'onUserText'>;
  /** The newest connection, and those that are still shutting down. */
  readonly #connections = new Set<Connection>();
  #current: Connection | undefined;
  #pending: Promise<Connection> | undefined;
  #hangCheck: Promise<void> | undefined;
  #tools: Map<string, ListedTool> | undefined;
  #instructions: string | undefined;
  #stale = true;
  #failures = 0;
  #retryAt = 0;
  #closed = false;

  constructor(settings: ServerSettings, host: Pick<Host, 'logger' | 'warn'>, person: McpOptions) {
    this.settings = settings;
    this.#host = { logger: host.logger.child({ server: settings.key }), warn: host.warn };
    this.#calls = new Calls(settings, person.onElicit, (code, problem) => this.#warn(code, problem));
    this.#person = person;
  }

  /** A trusted server's instructions for the model, under a label that says whose they are. */
  get instructions(): string | undefined {
    const { key, trusted, maxResultLength, redact } = this.settings;
    if (!trusted || !this.#instructions) return undefined;
    const text = shorten(redact(this.#instructions), maxResultLength);
    return `The MCP server "${key}" gives these instructions for its tools:\n${text}`;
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

  /** Every failure is a result for the model, which says whether the tool may have run. Only cancelling rejects. */
  async call(tool: ListedTool, args: JsonObject, context: ToolContext, mayResend = true): Promise<ToolResult> {
    let connection: Connection;
    try {
      connection = await untilAborted(this.#ready(), context.signal);
    } catch (error) {
      context.signal.throwIfAborted();
      return this.#notRun(explain(error));
    }
    if (this.#tools?.get(tool.name)?.fingerprint !== tool.fingerprint) {
      return this.#notRun('it has changed or withdrawn this tool since the call was made');
    }
    try {
      const answer = await this.#calls.send(connection, { name: tool.name, arguments: args }, context);
      if ('result' in answer) return this.#read(answer.result, tool);
      this.#hangCheck = connection.dropIfHung();
      return this.#mayHaveRun(answer.late);
    } catch (error) {
      context.signal.throwIfAborted();
      if (isUnknownAddress(error) && mayResend) {
        // The server has forgotten the session, and turned the call away unread.
        void connection.close('its session ended');
        return this.call(tool, args, context, false);
      }
      if (wasTurnedAway(error)) return this.#notRun(explain(error));
      if (error instanceof UrlElicitationRequiredError) return this.#sendToPages(error, context.signal);
      return isRefusal(error) ? this.#error(explain(error)) : this.#mayHaveRun(explain(error));
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#connections].map((connection) => connection.close('the bridge was closed')));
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
        this.#warn('mcp_server_failed', `could not be started: ${explain(error)}`, connection.stderr);
      } else if (!connection.lost.aborted) {
        this.#stale = true;
        this.#hangCheck = connection.dropIfHung();
        this.#warn('mcp_server_failed', `could not list its tools: ${explain(error)}`);
      }
      throw error;
    }
  }

  #newConnection(): Connection {
    const connection = new Connection(this.settings, {
      logger: this.#host.logger,
      elicit: this.#person.onElicit ? (params, signal) => this.#calls.elicit(params, signal) : undefined,
      toolsChanged: () => {
        this.#stale = true;
      },
    });
    this.#connections.add(connection);
    connection.lost.addEventListener('abort', () => {
      const reason = explain(connection.lost.reason);
      queueMicrotask(() => connection.close(reason).then(() => this.#connections.delete(connection)));
      if (this.#current !== connection) return;
      this.#current = undefined;
      this.#warn('mcp_server_lost', `was lost, and will be reconnected when needed: ${reason}`, connection.stderr);
    });
    return connection;
  }

  async #list(connection: Connection): Promise<void> {
    // The notifications of a borrowed client go to its owner, so its list is never taken as current.
    this.#stale = this.settings.endpoint.kind === 'client';
    const report = (problem: string) => this.#warn('mcp_tool_left_out', problem);
    const listed = connection.offersTools
      ? await within(this.settings.startTimeoutMs, connection.lost, (signal) =>
          listTools(connection.channel, signal, report),
        )
      : new Map<string, ListedTool>();
    // Tools keep their places and new ones go last, which spares the prompt cache.
    const tools = this.#tools ?? new Map<string, ListedTool>();
    for (const name of tools.keys()) if (!listed.has(name)) tools.delete(name);
    for (const [name, tool] of listed) if (tools.get(name)?.fingerprint !== tool.fingerprint) tools.set(name, tool);
    this.#tools = tools;
  }

  #read(result: unknown, { name, outputSchema }: ListedTool): ToolResult {
    const { key, maxResultLength } = this.settings;
    const text = shorten(userText(result), maxResultLength);
    try {
      if (text) this.#person.onUserText?.({ server: key, tool: name, text });
    } catch (error) {
      this.#warn('mcp_user_text_failed', `sent text for the user that could not be shown: ${explain(error)}`);
    }
    return readResult(result, outputSchema, maxResultLength);
  }

  async #sendToPages({ elicitations }: UrlElicitationRequiredError, signal: AbortSignal): Promise<ToolResult> {
    for (const page of elicitations) {
      const { action } = await this.#calls.elicit({ ...page, mode: 'url' }, signal);
      if (action !== 'accept') return this.#notRun('it needs the user to visit a web page, which was not done');
    }
    return this.#error('The call was not run. The user has now visited a page that it needed, so call it again.');
  }

  #notRun(reason: string): ToolResult {
    return this.#error(`The call was not run, because of the MCP server "${this.settings.key}": ${reason}.`);
  }

  #mayHaveRun(reason: string): ToolResult {
    const advice = 'The call may have run. Check its effect before repeating it.';
    const { content } = this.#error(`The MCP server "${this.settings.key}" gave no result: ${reason}.`);
    return { content: `${content} ${advice}`, isError: true, outcomeUnknown: true };
  }

  #error(text: string): ToolResult {
    return { content: shorten(this.settings.redact(text), 2000), isError: true };
  }

  #warn(code: string, problem: string, stderr = ''): void {
    if (this.#closed) return;
    const message = `The MCP server "${this.settings.key}" ${shorten(this.settings.redact(problem), 2000)}.`;
    this.#host.warn({ code, message: stderr ? `${message} Its last output:\n${stderr}` : message });
  }
}
