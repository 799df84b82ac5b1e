import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventsOf, heldReply, messages, serve } from './serve.ts';

/** Sends requests on one socket, and reads nothing. */
async function sendUnread(url, ...bodies) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  onTestFinished(() => void socket.destroy());
  await once(socket, 'connect');
  for (const body of bodies.map((fields) => JSON.stringify({ messages, ...fields }))) {
    socket.write(
      `POST /v1/chat/completions HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
    );
  }
  return socket;
}

describe('the limit on', () => {
  const nested = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));
  const manyTools = (count) => Array.from({ length: count }, (_, index) => ({ function: { name: `f${index}` } }));
  const padded = (bytes) => ({ padding: ' '.repeat(bytes - JSON.stringify({ messages, padding: '' }).length) });
  test.each([
    ['bytes', 8 * 1024 * 1024, padded, 413],
    ['nesting', 256, (depth) => ({ metadata: nested(depth - 1) }), 400],
    // The body itself, its two lists and the message's three values make six.
    ['values', 500_000, (count) => ({ metadata: Array(count - 6).fill(0) }), 400],
    ['messages', 10_000, (count) => ({ messages: Array(count).fill(messages[0]) }), 400],
    ['tools', 1024, (count) => ({ tools: manyTools(count) }), 400],
    ['stop strings', 64, (count) => ({ stop: Array(count).fill('x') }), 400],
    ['alternatives', 20, (count) => ({ logprobs: true, top_logprobs: count }), 400],
    [
      "a schema's nesting",
      128,
      (depth) => ({ tools: [{ function: { name: 'f', parameters: { default: nested(depth - 1) } } }] }),
      400,
    ],
    ['choices', 16, (n) => ({ n }), 400],
  ])('%s is %i', async (_, limit, fields, code) => {
    const { app } = await serve('Hi', { runtime: { engine: { contextLength: 1e6 } } });
    const send = (size) =>
      app.inject({ method: 'POST', url: '/v1/chat/completions', body: { messages, ...fields(size) } });
    expect((await send(limit)).statusCode).toBe(200);
    expect((await send(limit + 1)).json().error).toMatchObject({ code, message: expect.stringContaining(`${limit}`) });
  });

  test('tokens from /tokenize is 1048576', async () => {
    const { post } = await serve('Hi');
    const send = async (count) => (await post('/tokenize', { prompt: 'a'.repeat(count) })).json();
    expect((await send(2 ** 20)).count).toBe(2 ** 20);
    expect((await send(2 ** 20 + 1)).error).toMatchObject({ code: 400, param: 'prompt' });
  });

  test('bytes also holds for a body of unstated length', async () => {
    const { chat } = await serve('Hi', { limits: { bodyBytes: 1000 } });
    const response = await chat({}, { body: new Blob([' '.repeat(1001)]).stream(), duplex: 'half' });
    expect(response.status).toBe(413);
  });

  test('open requests gives 429, and leaves /health alone', async () => {
    const { script, release } = heldReply();
    const { chat, url } = await serve(script, { limits: { requests: 2 } });
    const open = [await chat({ stream: true }), await chat({ stream: true })];
    const refused = await chat();
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '1']);
    expect((await fetch(`${url}/health`)).status).toBe(200);
    release();
    await Promise.all(open.map((response) => response.text()));
    expect((await chat()).status).toBe(200);
  });
});

describe('a client that leaves', () => {
  test.each([
    ['a stream', [{ stream: true }]],
    ['a whole reply', [{}]],
    ['pipelined requests', [{ stream: true }, { stream: true }, {}]],
  ])('%s stops the work and frees its place', async (_, bodies) => {
    const { script, release } = heldReply();
    const { url, chat, runtime, requests } = await serve(script, { limits: { requests: bodies.length } });
    const socket = await sendUnread(url, ...bodies);
    await expect.poll(() => runtime.model.load().running).toBe(bodies.length);
    socket.destroy();
    await expect.poll(() => runtime.model.load().running).toBe(0);
    expect(requests.every(({ signal }) => signal.aborted)).toBe(true);
    const again = await Promise.all(bodies.map(() => chat({ stream: true })));
    expect(again.map(({ status }) => status)).toEqual(bodies.map(() => 200));
    release();
  });
});

describe('a client that reads nothing', () => {
  // Every chunk repeats the model's name, so that this reply is far larger than the buffers of a socket.
  const large = { modelNames: ['m'.repeat(50_000)] };
  const REPLY = 'a'.repeat(2000);

  test('is sent no more than its socket holds, and gets all of the reply once it reads', async () => {
    const { app, url, runtime, requests } = await serve(REPLY, large);
    const accepted = once(app.server, 'connection');
    const socket = await sendUnread(url, { stream: true });
    const [served] = await accepted;
    await expect.poll(() => requests.length === 1 && runtime.model.load().running === 0).toBe(true);
    expect(served.writableLength).toBeLessThan(1_000_000);
    let bytes = 0;
    let tail = '';
    for await (const chunk of socket) {
      bytes += chunk.length;
      tail = tail.slice(-20) + chunk.subarray(-40);
      if (tail.includes('[DONE]')) break;
    }
    expect(bytes).toBeGreaterThan(REPLY.length * 50_000);
  });

  test('is cut off, which frees its place', async () => {
    const { url, chat, requests } = await serve([REPLY, 'Hi'], { ...large, limits: { requests: 1, stallMs: 50 } });
    await sendUnread(url, { stream: true });
    await expect.poll(() => requests.length).toBe(1);
    await expect.poll(async () => (await chat()).status).toBe(200);
  });

  test('is not cut off while it only waits for the model', async () => {
    const { script, release } = heldReply();
    const { chat } = await serve(script, { limits: { stallMs: 20 } });
    const response = await chat({ stream: true });
    await setTimeout(100);
    release();
    expect((await eventsOf(response)).at(-1)).toBe('[DONE]');
  });
});

describe('closing', () => {
  test('lets open requests finish, and refuses new ones', async () => {
    const { script, release } = heldReply();
    const { app, chat, url, runtime } = await serve(script, { drainMs: 60_000 });
    const [stream, whole] = [chat({ stream: true }), chat()];
    await sendUnread(url);
    await expect.poll(() => runtime.model.load().running).toBe(2);
    const closed = app.close();
    await expect.poll(async () => (await fetch(`${url}/health`)).status).toBe(503);
    release();
    expect((await eventsOf(await stream)).at(-1)).toBe('[DONE]');
    expect((await (await whole).json()).choices[0].message.content).toBe('Wait over.');
    await closed;
  });

  test('cuts them off at the deadline', async () => {
    const { app, chat, requests } = await serve(heldReply().script, { drainMs: 20 });
    const stream = await chat({ stream: true });
    await app.close();
    await expect(stream.text()).rejects.toThrow();
    await expect.poll(() => requests[0].signal.aborted).toBe(true);
  });
});
