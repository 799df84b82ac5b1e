import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Tokenizer } from '@tenon/core';
import type { RemoteServer } from '../packages/engine-remote/src/index.ts';
import { APIS } from './replay-events.ts';

/** The fields of a request that the server itself reads. */
interface Body {
  prompt?: number[];
  tokens?: number[];
  input_ids?: number[];
  sampling_params?: { max_new_tokens: number; ebnf?: string };
  max_tokens?: number;
  n_predict?: number;
  grammar?: string;
  ebnf?: string;
  structured_outputs?: { structural_tag: string };
}

export interface Exchange {
  path: string;
  headers: IncomingHttpHeaders;
  body: Body;
  response: ServerResponse;
  /** The events that the real server sends for this text or these ids, and then its end token. */
  eventsOf(reply: string | number[]): (object | string)[];
  send(event: object | string): void;
  /** Sends all the events of a reply, and ends. */
  play(reply: string | number[]): void;
  answer(status: number, body: unknown): void;
}

export type Handler = (exchange: Exchange) => unknown;

export interface ReplayOptions {
  server: RemoteServer | 'sglang-router';
  tokenizer: Tokenizer;
  endToken: number;
  contextLength?: number;
}

/** A server on loopback that answers start-up as the real one does, and leaves each completion to `handlers.reply`. */
export async function startReplayServer(options: ReplayOptions, overrides: Record<string, Handler> = {}) {
  const { server: kind, tokenizer } = options;
  const handlers: Record<string, Handler> = {
    ...startUpHandlers(options),
    probe: ({ play, body }) => play(literalsOf(gbnfOf(body) ?? '')),
    ...overrides,
  };

  const server = createServer(async (request, response) => {
    const path = request.url ?? '';
    const body = (request.method === 'POST' ? await json(request).catch(() => ({})) : {}) as Body;
    const answer = (status: number, value: unknown) => void response.writeHead(status).end(JSON.stringify(value));
    const send = (event: object | string) =>
      void response.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
    const eventsOf = (reply: string | number[]) => {
      const all = [...(typeof reply === 'string' ? tokenizer.encode(reply) : reply), options.endToken];
      const ids = all.slice(0, body.max_tokens ?? body.n_predict ?? body.sampling_params?.max_new_tokens);
      return APIS[kind].events(ids, body.prompt ?? [], options);
    };
    const play = (reply: string | number[]) => {
      for (const event of eventsOf(reply)) send(event);
      response.end();
    };
    const isCompletion = path === APIS[kind].path;
    const handler =
      handlers[isCompletion ? (gbnfOf(body)?.includes('Qz7') ? 'probe' : 'reply') : path.replace(/\?.*/, '')];
    if (handler) handler({ path, headers: request.headers, body, response, eventsOf, send, play, answer });
    else answer(404, { detail: 'Not Found' });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    handlers,
    server,
    async close() {
      server.close().closeAllConnections();
    },
  };
}

function startUpHandlers({ server, tokenizer, contextLength = 4096 }: ReplayOptions): Record<string, Handler> {
  const answers =
    (value: object): Handler =>
    ({ answer }) =>
      answer(200, value);
  const detokenize =
    (field: string): Handler =>
    ({ answer, body: { tokens = [] } }) =>
      answer(200, { [field]: Buffer.concat(tokens.map((id) => tokenizer.vocabulary.bytes(id))).toString() });
  const withLimit = answers({ data: [{ id: 'served', max_model_len: contextLength }] });
  const own = {
    vllm: { '/v1/models': withLimit, '/detokenize': detokenize('prompt') },
    sglang: { '/v1/models': withLimit, '/detokenize': detokenize('text') },
    'sglang-router': { '/readiness': answers({ status: 'ready', healthy_workers: 1, total_workers: 1 }) },
    'llama-server': {
      '/props': answers({ default_generation_settings: { n_ctx: contextLength } }),
      '/detokenize': detokenize('content'),
    },
  };
  return {
    '/health': ({ response }) => response.end(),
    '/v1/models': answers({ data: [{ id: 'served' }] }),
    ...own[server],
  };
}

export function gbnfOf({ grammar, ebnf, sampling_params, structured_outputs }: Body): string | undefined {
  return (
    grammar ??
    ebnf ??
    sampling_params?.ebnf ??
    (structured_outputs && JSON.parse(structured_outputs.structural_tag).format.grammar)
  );
}

/** The one text of a grammar that is a row of literals. */
function literalsOf(gbnf: string): string {
  return (gbnf.match(/"(?:[^"\\]|\\.)*"/g) ?? []).map((literal) => JSON.parse(literal)).join('');
}
