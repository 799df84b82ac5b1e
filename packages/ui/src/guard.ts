import { timingSafeEqual } from 'node:crypto';
import type { FastifyInstance } from 'fastify';

/** Any port, since a tunnel may change it. A name that an attacker points at this machine is none of these. */
const LOOPBACK = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/;

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; " +
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-dns-prefetch-control': 'off',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-store',
};

/**
 * Lets in only requests whose path starts with the secret, and that come from the page itself. The secret is in no
 * cookie, because a browser would send that to every port of the machine.
 */
export function guard(app: FastifyInstance, secret: string): void {
  const wanted = Buffer.from(secret);
  app.addHook('onRequest', async ({ url, headers: { host = '', origin } }, reply) => {
    reply.headers(HEADERS);
    const given = Buffer.from(url.split(/[/?]/)[1] ?? '');
    const knowsSecret = given.length === wanted.length && timingSafeEqual(given, wanted);
    if (knowsSecret && LOOPBACK.test(host) && (origin === undefined || origin === `http://${host}`)) return;
    return reply.code(403).type('text/plain').send('Open the whole address that tenon ui printed.');
  });
}
