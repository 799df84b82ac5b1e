import { messageOf, TenonError } from '@tenon/core';
import type { FastifyPluginAsync } from 'fastify';
import { chatCompletion } from './chat-completions/request.ts';
import { guardAccess } from './http/access.ts';
import { limitClients } from './http/admission.ts';
import { explainBodyError, readJsonBodies } from './http/body.ts';
import { ApiError, sendError } from './http/errors.ts';
import { createMetrics } from './metrics.ts';
import { createModels } from './models.ts';
import { type ApiOptions, limitsOf } from './options.ts';
import { respond } from './replies/respond.ts';
import { createRecentItems } from './responses/recent-items.ts';
import { response } from './responses/request.ts';
import type { Service } from './service.ts';
import { tokenize } from './tokenize.ts';

/**
 * The OpenAI-compatible API as a Fastify plugin. Its hooks, body parser and error handler reach only its own routes.
 *
 * @example
 * await app.register(openaiApi, { runtime, prefix: '/llm', apiKeys: [key] });
 */
export const openaiApi: FastifyPluginAsync<ApiOptions> = async (app, options) => {
  const { runtime } = options;
  if (runtime === undefined) {
    throw new TenonError('invalid_config', 'The API has nothing to serve.', { remedy: 'Pass it a `runtime`.' });
  }
  const limits = limitsOf(options);
  const models = createModels(runtime, options.modelNames);
  const metrics = createMetrics(runtime.model, models.name);
  const service: Service = { runtime, models, metrics, autoToolChoice: options.autoToolChoice ?? true };
  const recentItems = createRecentItems();

  app.setErrorHandler((error, _request, reply) => sendError(reply, explainBodyError(error, limits.bodyBytes)));
  guardAccess(app, options);
  limitClients(app, limits);
  readJsonBodies(app, limits.bodyBytes);

  app.post('/v1/chat/completions', ({ body }, reply) => respond(service, chatCompletion(service, body), reply));
  app.post('/v1/responses', ({ body }, reply) => respond(service, response(service, recentItems, body), reply));
  app.post('/tokenize', ({ body }, reply) => tokenize(service, body, reply));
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
