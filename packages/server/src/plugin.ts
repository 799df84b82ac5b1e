import { messageOf } from '@tenon/core';
import type { FastifyPluginAsync, FastifyReply, RegisterOptions } from 'fastify';
import { chatCompletion } from './chat-completions/request.ts';
import { embeddings } from './embeddings.ts';
import { guardAccess } from './http/access.ts';
import { limitClients } from './http/admission.ts';
import { explainBodyError, readJsonBodies } from './http/body.ts';
import { ApiError, sendError } from './http/errors.ts';
import { countTokens, createMessage } from './messages/routes.ts';
import { createMetrics } from './metrics.ts';
import { createModels } from './models.ts';
import { API_OPTIONS, type ApiOptions, limitsOf, runtimeOf } from './options.ts';
import { respond } from './replies/respond.ts';
import { createRecentItems } from './responses/recent-items.ts';
import { response } from './responses/request.ts';
import type { Service } from './service.ts';
import { tokenize } from './tokenize.ts';
import { Warnings } from './warnings.ts';

/** Fastify passes its own options on to a plugin. */
const FASTIFY_OPTIONS = { prefix: true, logLevel: true, logSerializers: true } as const;

/**
 * OpenAI's and Anthropic's APIs as a Fastify plugin. Its hooks, body parser and error handler reach only its own routes.
 *
 * @example
 * await app.register(openaiApi, { runtime, prefix: '/llm', apiKeys: [key] });
 */
export const openaiApi: FastifyPluginAsync<ApiOptions> = async (app, options) => {
  const runtime = runtimeOf<ApiOptions & RegisterOptions>('openaiApi', options, { ...API_OPTIONS, ...FASTIFY_OPTIONS });
  const limits = limitsOf(options);
  const models = createModels(runtime.model, options.modelNames, runtime.embedder?.id);
  const metrics = createMetrics(runtime.model, models.name);
  const service: Service = { runtime, models, metrics, autoToolChoice: options.autoToolChoice ?? true };
  const recentItems = createRecentItems();

  app.setErrorHandler((error, _request, reply) => sendError(reply, explainBodyError(error, limits.bodyBytes)));
  guardAccess(app, options);
  limitClients(app, limits);
  readJsonBodies(app, limits.bodyBytes);

  const post = (path: string, answer: (reply: FastifyReply, warnings: Warnings) => Promise<object>) =>
    app.post(path, (_request, reply) => answer(reply, new Warnings(reply, options.onWarning)));
  post('/v1/chat/completions', (reply, warnings) =>
    respond(service, chatCompletion(service, reply.request.body, warnings), reply),
  );
  post('/v1/responses', (reply, warnings) =>
    respond(service, response(service, recentItems, reply.request, warnings), reply),
  );
  post('/v1/messages', (reply, warnings) => createMessage(service, reply, warnings));
  post('/v1/messages/count_tokens', (reply, warnings) => countTokens(service, reply, warnings));
  post('/v1/embeddings', (reply, warnings) => embeddings(service, reply, warnings));
  post('/tokenize', (reply, warnings) => tokenize(service, reply, warnings));
  app.get('/v1/models', async () => models.list());
  app.get<{ Params: { '*': string } }>('/v1/models/*', async ({ params }) => models.describe(params['*']));
  app.get('/metrics', async (_request, reply) => reply.type(metrics.contentType).send(await metrics.render()));
  app.get('/health', { config: { keyless: true } }, async (request, reply) => {
    try {
      await runtime.model.checkHealth?.();
    } catch (error) {
      // The cause may name a private address, and anyone can call this route.
      request.log.warn({ cause: messageOf(error) }, 'health check failed');
      throw new ApiError(503, 'The engine cannot serve requests.');
    }
    return reply.send();
  });
};
