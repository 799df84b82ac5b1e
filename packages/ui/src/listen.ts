import { randomBytes } from 'node:crypto';
import { messageOf, TenonError } from '@tenon/core';
import Fastify from 'fastify';
import { guard } from './guard.ts';
import { routes, type Served } from './routes.ts';

const BODY_BYTES = 8 * 2 ** 20;

/** A page that is being served. */
export interface OpenPage {
  /** Whoever has it can run tools, so give it to nobody else. */
  address: string;
  /** Stops the page's runs and the server. The runtime is the caller's to dispose. */
  close(): Promise<void>;
}

/** Serves on the loopback address, under a new secret. Port 0 is any free one. */
export async function listen(served: Served, port = 0): Promise<OpenPage> {
  const secret = randomBytes(24).toString('base64url');
  const app = Fastify({ bodyLimit: BODY_BYTES, forceCloseConnections: true, exposeHeadRoutes: false });
  guard(app, secret);
  await app.register((scope) => routes(scope, served), { prefix: `/${secret}` });
  const origin = await app.listen({ host: '127.0.0.1', port }).catch((cause: unknown) => {
    throw new TenonError('invalid_config', `Cannot listen on port ${port}: ${messageOf(cause)}.`, {
      remedy: 'Choose another --port.',
      cause,
    });
  });
  return {
    address: `${origin}/${secret}/`,
    async close() {
      served.live?.conversations.stopAll();
      await app.close();
    },
  };
}
