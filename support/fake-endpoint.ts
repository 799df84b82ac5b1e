// A chat endpoint on loopback that streams what a script says, faults included.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { conformingReply } from '@tenon/testing';
import { onTestFinished } from 'vitest';

type Body = Record<string, unknown>;
/** Chunks to stream, among which `break` cuts the connection and `hang` leaves it open; or a refusal. */
export type Answer =
  (object | 'break' | 'hang')[] | { status: number; body: unknown; headers?: Record<string, string> };

export const delta = (delta: object) => ({ choices: [{ index: 0, delta }] });
export const finish = (finish_reason = 'stop', usage: object = { prompt_tokens: 9, completion_tokens: 4 }) => [
  { choices: [{ index: 0, delta: {}, finish_reason }] },
  { choices: [], usage },
];
export const says = (content: string) => [...[...content].map((content) => delta({ content })), ...finish()];
export const callPiece = (index: number | undefined, name: string | undefined, text: unknown, id = name && 'call_0') =>
  delta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: text } }] });
export const refusal = (status: number, message: string, more = {}) => ({
  status,
  body: { error: { message, ...more } },
});

/** The script with which an endpoint passes the checks of a `ChatModel`. It ignores `parallel_tool_calls`. */
export function conforming(body: Body): Answer {
  const reply = conformingReply(JSON.stringify(body.messages));
  if (reply === 'overflow') return refusal(400, 'Too long.', { code: 'context_length_exceeded' });
  const words = reply.text.split(/(?= )/);
  const sent = words.slice(0, Number(body.max_tokens ?? words.length));
  const calls = body.tools ? reply.calls.map((call, index) => callPiece(index, call.name, call.arguments)) : [];
  const reason = sent.length < words.length ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop';
  return [...sent.map((content) => delta({ content })), ...calls, ...finish(reason)];
}

/** Serves until the test ends. A list of answers is given in turn. `pages` are the bodies of GET requests, by path. */
export async function fakeEndpoint(
  script: Answer[] | ((body: Body) => Answer),
  pages: Record<string, unknown> = { '/v1/models': { data: [{ id: 'tiny', max_model_len: 512 }] } },
) {
  const bodies: Body[] = [];
  const headers: IncomingHttpHeaders[] = [];
  const closed: Promise<unknown>[] = [];
  const server = createServer(async (request, response) => {
    headers.push(request.headers);
    const page = pages[request.url?.split('?')[0] ?? ''];
    if (request.method === 'GET')
      return respond(response, page ? { status: 200, body: page } : refusal(404, 'No page.'));
    const body = (await json(request)) as Body;
    bodies.push(body);
    closed.push(once(response, 'close'));
    const answer = Array.isArray(script) ? script[bodies.length - 1] : script(body);
    await respond(response, answer ?? refusal(400, 'The script has ended.'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, bodies, headers, closed, stop };
}

async function respond(response: ServerResponse, answer: Answer): Promise<unknown> {
  if (!Array.isArray(answer)) {
    response.writeHead(answer.status, { 'content-type': 'application/json', ...answer.headers });
    return response.end(JSON.stringify(answer.body));
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const chunk of answer) {
    if (chunk === 'hang') return undefined;
    if (chunk === 'break') return response.socket?.end();
    await new Promise((resolve) => response.write(`data: ${JSON.stringify(chunk)}\n\n`, resolve));
  }
  return response.end('data: [DONE]\n\n');
}
