import { TenonError } from '@tenon/core';
import type { FastifyReply } from 'fastify';

/** Calls back once: when the reply has been sent, or the client has left, which may have happened already. */
export function whenClosed(reply: FastifyReply, listener: () => void): void {
  const { socket } = reply.request.raw;
  if (socket.destroyed) {
    listener();
    return;
  }
  // A pipelined reply that still waits for its turn on the socket emits no `close` of its own.
  const queued = reply.raw.socket === null;
  const close = () => {
    if (queued) socket.off('close', close);
    reply.raw.off('close', close);
    listener();
  };
  if (queued) socket.once('close', close);
  reply.raw.once('close', close);
}

/** Aborts when nobody waits for the reply any more. */
export function closeSignal(reply: FastifyReply): AbortSignal {
  const controller = new AbortController();
  whenClosed(reply, () => controller.abort(new TenonError('aborted', 'The client has left.')));
  return controller.signal;
}
