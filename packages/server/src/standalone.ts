import { type FastifyBaseLogger, type FastifyInstance, type FastifyRequest, fastify } from 'fastify';
import { whenClosed } from './http/connection.ts';
import { ApiError, sendError } from './http/errors.ts';
import { API_OPTIONS, type ApiOptions, runtimeOf } from './options.ts';
import { openaiApi } from './plugin.ts';

/** The options of a server that serves nothing but the API. */
export interface ServerOptions extends ApiOptions {
  /** How long `close()` lets open requests run before it cuts them off. The default is 30 seconds. */
  drainMs?: number | undefined;
}

const UPLOAD_TIMEOUT_MS = 60_000;

/**
 * A Fastify server with the API on it, which logs through the runtime's logger. `close()` drains it: open requests
 * finish, and new ones get 503.
 *
 * @example
 * await createServer({ runtime }).listen({ host: '127.0.0.1', port: 8000 });
 */
export function createServer(options: ServerOptions): FastifyInstance {
  const runtime = runtimeOf('createServer()', options, { ...API_OPTIONS, drainMs: 'number' });
  const { drainMs = 30_000, ...apiOptions } = options;
  // Some clients put their key in the query, so only the path is logged.
  const serializers = { req: (request: FastifyRequest) => ({ method: request.method, path: pathOf(request) }) };
  const loggerInstance: FastifyBaseLogger = runtime.logger.child({}, { serializers });
  const app = fastify({
    loggerInstance,
    requestTimeout: UPLOAD_TIMEOUT_MS,
    // `drainOnClose` refuses new requests and waits for open ones. Only then are the connections closed.
    return503OnClosing: false,
    forceCloseConnections: true,
    frameworkErrors: (error, _request, reply) => sendError(reply, error),
  });
  app.setErrorHandler((error, _request, reply) => sendError(reply, error));
  app.setNotFoundHandler((request) => {
    throw new ApiError(
      404,
      `There is no route ${request.method} ${pathOf(request)}. The routes are POST /v1/chat/completions, ` +
        '/v1/responses, /v1/messages, /v1/messages/count_tokens, /v1/embeddings and /tokenize, and GET /v1/models, /health and /metrics.',
    );
  });
  drainOnClose(app, drainMs);
  app.register(openaiApi, apiOptions);
  return app;
}

function pathOf(request: FastifyRequest): string {
  return request.url.replace(/\?.*/s, '');
}

function drainOnClose(app: FastifyInstance, deadlineMs: number): void {
  let open = 0;
  let drained: (() => void) | undefined;
  app.addHook('onRequest', async (_request, reply) => {
    if (drained) {
      reply.header('connection', 'close');
      throw new ApiError(503, 'The server is shutting down.');
    }
    open++;
    whenClosed(reply, () => {
      if (--open === 0) drained?.();
    });
  });
  app.addHook('preClose', async () => {
    let deadline: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      drained = resolve;
      deadline = setTimeout(resolve, open === 0 ? 0 : deadlineMs);
    });
    clearTimeout(deadline);
  });
}
