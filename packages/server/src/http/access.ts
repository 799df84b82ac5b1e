import { createHash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import { TenonError } from '@tenon/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { ApiOptions } from '../options.ts';
import { WARNINGS_HEADER } from '../warnings.ts';
import { ApiError } from './errors.ts';

/**
 * Decides who may call the routes that are added after it. A route with `keyless` in its config needs no key.
 *
 * With no key, being able to reach the server is all that a caller needs, and a web page in the user's browser can
 * reach it: openly from its own origin, or by pointing its own host name at this machine. Both are refused.
 */
export function guardAccess(app: FastifyInstance, options: ApiOptions): void {
  const keys = (options.apiKeys ?? []).map(readKey);
  const origins = (options.allowedOrigins ?? []).map(readOrigin);
  const hosts = (options.allowedHosts ?? []).map(readHost);
  const checksHost = (keys.length === 0 || hosts.length > 0) && !hosts.includes('*');

  app.addHook('onRequest', async (request, reply) => {
    const { host, origin } = request.headers;
    if (checksHost && host !== undefined && !isKnownHost(host, hosts)) {
      throw new ApiError(403, `The host ${host} is not allowed. Add it to the allowed hosts (--allowed-hosts).`);
    }
    const isPreflight = request.method === 'OPTIONS';
    if (origins.length > 0) reply.header('vary', 'origin');
    if (origin !== undefined && (origins.includes('*') || origins.includes(origin))) {
      allowOrigin(request, reply);
    } else if (origin !== undefined && (keys.length === 0 || isPreflight) && parseUrl(origin)?.host !== host) {
      throw new ApiError(
        403,
        `The origin ${origin} is not allowed. Add it to the allowed origins (--allowed-origins).`,
      );
    }
    // A browser sends no key with a preflight.
    if (keys.length > 0 && !isPreflight && !('keyless' in request.routeOptions.config) && !hasKey(request, keys)) {
      throw new ApiError(401, 'Unauthorized. Send the API key as `Authorization: Bearer KEY` or `x-api-key: KEY`.');
    }
  });

  // One preflight route for each route: a catch-all would answer for the rest of an app that mounts the API.
  app.addHook('onRoute', ({ method, routePath }) => {
    if (origins.length > 0 && (method === 'GET' || method === 'POST')) {
      app.options(routePath, (_request, reply) => reply.code(204).send());
    }
  });
}

function allowOrigin({ method, headers }: FastifyRequest, reply: FastifyReply): void {
  reply.header('access-control-allow-origin', headers.origin);
  reply.header('access-control-expose-headers', `retry-after, ${WARNINGS_HEADER}`);
  if (method !== 'OPTIONS') return;
  reply.header('access-control-allow-methods', 'GET, POST');
  reply.header('access-control-allow-headers', headers['access-control-request-headers'] ?? '');
  reply.header('access-control-max-age', 600);
}

/** An address cannot be rebound, and browsers resolve `localhost` and the names under it themselves. */
function isKnownHost(header: string, allowed: readonly string[]): boolean {
  const name = parseUrl(`http://${header}`)?.hostname ?? '';
  return allowed.includes(name) || `.${name}`.endsWith('.localhost') || isIP(name.replace(/^\[|\]$/g, '')) !== 0;
}

/** Digests have one length, so the time taken tells nothing about a key, its length included. */
function hasKey({ headers }: FastifyRequest, keys: readonly Buffer[]): boolean {
  const bearer = /^bearer +(.*)$/i.exec(headers.authorization ?? '')?.[1];
  const given = [bearer, headers['x-api-key']].map((text) => digest(String(text ?? '')));
  return given.flatMap((one) => keys.filter((key) => timingSafeEqual(key, one))).length > 0;
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

/** HTTP drops the space around a header, and a key that was read from a file often ends in a newline. */
function readKey(key: string | undefined): Buffer {
  if (key?.trim()) return digest(key.trim());
  throw new TenonError('invalid_config', 'An API key is empty.', { remedy: 'Give a key, or none at all.' });
}

function readOrigin(origin: string): string {
  if (origin === '*') return origin;
  const url = parseUrl(origin);
  if (url?.host && !url.host.includes('*')) return `${url.protocol}//${url.host}`;
  throw new TenonError('invalid_config', `"${origin}" is not an origin.`, {
    remedy: 'Write it with its scheme, as in https://app.example.com, or allow all with *.',
  });
}

function readHost(host: string): string {
  if (host === '*') return host;
  const name = /[/*]/.test(host) ? undefined : parseUrl(`http://${host}`)?.hostname;
  if (name) return name;
  throw new TenonError('invalid_config', `"${host}" is not a host name.`, {
    remedy: 'Write it with no scheme, as in llm.example.com, or allow all with *.',
  });
}
