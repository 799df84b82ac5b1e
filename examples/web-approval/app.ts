import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type Decision, messageOf, type Run, type Runtime } from '@tenon/core';
import Fastify, { type FastifyInstance } from 'fastify';
import { LRUCache } from 'lru-cache';

const PAGES = [
  ['/', 'index.html', 'text/html'],
  ['/page.js', 'page.js', 'text/javascript'],
  ['/page.css', 'page.css', 'text/css'],
] as const;

const TASK = { type: 'object', properties: { task: { type: 'string', minLength: 1 } }, required: ['task'] };
const DECISION = {
  type: 'object',
  properties: {
    type: { enum: ['approve', 'deny', 'edit'] },
    reason: { type: 'string' },
    arguments: { type: 'object' },
  },
  required: ['type'],
};

type ById = { Params: { id: string } };

/** The page and its API. It has no sign-in, so it is for one person, on loopback. */
export function approvalApp(runtime: Runtime): FastifyInstance {
  const app = Fastify({ forceCloseConnections: true });
  const runs = new LRUCache<string, { run: Run; stop: AbortController }>({
    max: 100,
    dispose: ({ stop }) => stop.abort(),
  });

  // Another site cannot send JSON here without CORS, unless it points its own name at this address.
  app.addHook('onRequest', async (request, reply) => {
    reply.header('content-security-policy', "default-src 'self'; frame-ancestors 'none'");
    if (!['127.0.0.1', 'localhost'].includes(request.hostname))
      await reply.code(403).send({ message: 'Unknown host.' });
  });

  for (const [path, file, type] of PAGES) {
    const content = readFileSync(new URL(`public/${file}`, import.meta.url));
    app.get(path, (_, reply) => reply.type(`${type}; charset=utf-8`).send(content));
  }

  app.post<{ Body: { task: string } }>('/runs', { schema: { body: TASK } }, async ({ body }) => {
    const id = randomUUID();
    const stop = new AbortController();
    const run = runtime.run(body.task, { approve: 'queue', signal: stop.signal });
    // A run stops when its last reader leaves. This reader stays, so the run outlives a reload. Pages report failures.
    run.result().catch(() => {});
    runs.set(id, { run, stop });
    return { id };
  });

  // Every reader gets every event from the first, which is all that a reloaded page needs.
  app.get<ById>('/runs/:id/events', ({ params }, reply) => {
    const run = runs.get(params.id)?.run;
    if (!run) return reply.callNotFound();
    const response = reply.hijack().raw.writeHead(200, { 'content-type': 'text/event-stream' });
    const send = (event: object) => response.write(`data: ${JSON.stringify(event)}\n\n`);
    const reading = run.subscribe({
      next: send,
      error: (error) => send({ type: 'failed', message: messageOf(error) }),
    });
    reading.add(() => response.end());
    response.on('close', () => reading.unsubscribe());
  });

  app.delete<ById>('/runs/:id', async ({ params }) => {
    runs.get(params.id)?.stop.abort();
    return {};
  });

  app.post<ById & { Body: Decision }>('/approvals/:id', { schema: { body: DECISION } }, ({ params, body }, reply) => {
    if (runtime.approvals.answer(params.id, body)) return reply.send({});
    return reply.code(409).send({ message: 'This call is no longer waiting.' });
  });

  return app;
}
