import type { FastifyInstance } from 'fastify';
import { whenClosed } from './connection.ts';
import { ApiError } from './errors.ts';

/**
 * Bounds the memory that clients can hold. A request takes its place before its body is read, and keeps it until its
 * reply has been taken, which may be long after the engine is done with it.
 */
export function limitClients(app: FastifyInstance, limits: { requests: number; stallMs: number }): void {
  let open = 0;
  app.addHook('onRequest', async (request, reply) => {
    if (request.method !== 'POST') return;
    if (open >= limits.requests) {
      throw new ApiError(429, `The server has ${limits.requests} requests open, which is its limit. Try again soon.`);
    }
    open++;
    whenClosed(reply, () => open--);
    // A socket is also silent while the model works. Only bytes that wait to be sent are the client's fault.
    reply.raw.setTimeout(limits.stallMs, () => {
      if (reply.raw.writableLength > 0) reply.raw.destroy();
    });
  });
}
