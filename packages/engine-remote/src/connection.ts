import * as http from 'node:http';
import * as https from 'node:https';
import { messageOf, TenonError } from '@tenon/core';
import { createParser } from 'eventsource-parser';
import { at, numberAt, parseJson, stringAt } from './fields.ts';
import type { Settings } from './options.ts';
import { RefusalError } from './refusal.ts';

/** The most characters in one event or one answer. vLLM repeats the prompt's ids in its first event. */
export const MAX_ANSWER_LENGTH = 32 * 1024 * 1024;
/** That echo cannot be turned off, and parsing a long one would hold up the other streams. */
const ECHOED_PROMPT = /"prompt_token_ids":\[[\d,]*\]/;
const MAX_DETAIL_LENGTH = 500;
/** The servers close an idle connection after five seconds, and a request sent just then would be lost. */
const IDLE_SOCKET_MS = 4000;

/** One request. With a body it is a POST. */
export interface Call {
  path: string;
  body?: object | undefined;
  signal: AbortSignal;
  /** The longest silence. The default is the stall timeout. */
  timeoutMs?: number;
}

/** The sockets to one server. Built on `node:http`, since `fetch` has timeouts of its own and costs more per event. */
export class Connection {
  /** The server's kind and address, without any credentials, for messages. */
  readonly label: string;
  readonly #settings: Settings;
  readonly #transport: typeof http | typeof https;
  readonly #agent: http.Agent;
  #closed = false;

  constructor(settings: Settings) {
    const { dialect, root } = settings;
    this.label = `${dialect.name} at ${root.origin}${root.pathname.slice(0, -1)}`;
    this.#settings = settings;
    this.#transport = root.protocol === 'https:' ? https : http;
    this.#agent = new this.#transport.Agent({ keepAlive: true, timeout: IDLE_SOCKET_MS });
  }

  /** The whole answer as JSON, or `undefined` if it is something else. */
  async json(call: Call): Promise<unknown> {
    let answer = '';
    for await (const piece of this.#exchange(call, (text) => [text])) {
      answer += piece;
      if (answer.length > MAX_ANSWER_LENGTH) throw this.#tooLong();
    }
    return parseJson(answer);
  }

  /** The JSON of each server-sent event. Comments, which servers send to keep a connection open, do not end a stall. */
  events(call: Call): AsyncGenerator<unknown> {
    const arrived: string[] = [];
    const parser = createParser({
      maxBufferSize: MAX_ANSWER_LENGTH,
      onEvent: ({ data }) => arrived.push(data),
      onError: (error) => {
        if (error.type === 'max-buffer-size-exceeded') throw this.#tooLong();
      },
    });
    const decode = (data: string) => this.#decodeEvent(data);
    return this.#exchange(call, function* (text) {
      parser.feed(text);
      for (const data of arrived.splice(0)) if (data !== '[DONE]') yield decode(data);
    });
  }

  close(): void {
    this.#closed = true;
    this.#agent.destroy();
  }

  /** Sends a request, and yields what `read` finds in each piece of the answer. Leaving early closes the socket. */
  async *#exchange<T>(call: Call, read: (text: string) => Iterable<T>): AsyncGenerator<T> {
    const { signal, timeoutMs = this.#settings.stallTimeoutMs } = call;
    signal.throwIfAborted();
    let request = this.#open(call);
    let reading = true;
    let stalled = false;
    const cancel = () => request.destroy(new Error('Cancelled.'));
    const watchdog = setTimeout(() => {
      // While the caller dwells on an event, the silence is not the server's.
      stalled = reading;
      if (stalled) cancel();
    }, timeoutMs);
    signal.addEventListener('abort', cancel);
    try {
      let response = await responseTo(request);
      while (!response) {
        request = this.#open(call);
        response = await responseTo(request);
      }
      response.setEncoding('utf8');
      const status = response.statusCode ?? 0;
      if (status >= 300) throw this.#refusal(status, await startOf(response));
      for await (const text of response) {
        for (const item of read(text)) {
          reading = false;
          yield item;
          signal.throwIfAborted();
          reading = true;
          watchdog.refresh();
        }
      }
    } catch (error) {
      signal.throwIfAborted();
      if (stalled) {
        throw new TenonError('engine_failed', `${this.label} sent nothing for ${timeoutMs} ms.`, {
          remedy: 'If it is only slow or has a long queue, raise stallTimeoutMs (--engine-stall-timeout).',
        });
      }
      if (TenonError.isInstance(error)) throw error;
      const detail = stringAt(error, 'code') ?? messageOf(error);
      throw new TenonError('engine_unavailable', `The connection to ${this.label} failed (${detail}).`, {
        remedy: 'Check that the server is running at that URL.',
        cause: error,
      });
    } finally {
      clearTimeout(watchdog);
      signal.removeEventListener('abort', cancel);
      request.destroy();
    }
  }

  #open({ path, body }: Call): http.ClientRequest {
    if (this.#closed) throw new Error('closed');
    const { root, apiKey } = this.#settings;
    const url = new URL(root);
    const [pathname, query] = path.split('?');
    url.pathname += pathname;
    if (query) url.search += `${url.search && '&'}${query}`;
    const headers = {
      ...(body && { 'content-type': 'application/json' }),
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    };
    return this.#transport
      .request(url, { method: body ? 'POST' : 'GET', headers, agent: this.#agent })
      .end(body && JSON.stringify(body));
  }

  /** A failure after the headers comes as an event, with its status inside. */
  #decodeEvent(data: string): unknown {
    const event = parseJson(data.replace(ECHOED_PROMPT, '"prompt_token_ids":null'));
    if (event === undefined) throw new TenonError('engine_failed', `${this.label} sent an event that is not JSON.`);
    if (!at(event, 'error') && at(event, 'object') !== 'error') return event;
    throw this.#refusal(numberAt(event, 'error', 'code') ?? numberAt(event, 'code') ?? 500, data);
  }

  #refusal(status: number, answer: string): RefusalError {
    const body = parseJson(answer);
    const said = stringAt(body, 'error', 'message') ?? stringAt(body, 'message') ?? stringAt(body, 'error') ?? answer;
    const { apiKey } = this.#settings;
    const detail = (apiKey ? said.replaceAll(apiKey, '[API key]') : said).trim().slice(0, MAX_DETAIL_LENGTH);
    return new RefusalError(status, `${this.label} answered ${status}${detail ? `: ${JSON.stringify(detail)}` : ''}.`);
  }

  #tooLong(): TenonError {
    return new TenonError('engine_failed', `${this.label} sent over ${MAX_ANSWER_LENGTH} characters in one message.`);
  }
}

/**
 * Gives `undefined` if the request went out on a kept socket that the server had just closed, as llama-server does
 * after each stream. That is no fault of the server's, so it costs no retry and no wait.
 */
function responseTo(request: http.ClientRequest): Promise<http.IncomingMessage | undefined> {
  return new Promise((resolve, reject) => {
    request.on('response', resolve).on('error', (error: NodeJS.ErrnoException) => {
      if (request.reusedSocket && (error.code === 'ECONNRESET' || error.code === 'EPIPE')) resolve(undefined);
      else reject(error);
    });
  });
}

/** As much of an error's body as could hold its message. */
async function startOf(response: http.IncomingMessage): Promise<string> {
  let body = '';
  for await (const text of response) {
    body += text;
    if (body.length > 65_536) break;
  }
  return body;
}
