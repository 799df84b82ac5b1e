import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const PATH = '/callback';

/** Where a browser comes back to after a sign-in (RFC 8252). */
export interface Loopback {
  url: string;
  state: string;
  /** The query of the first visit that bears `state`. Any other visit is turned away, and the wait goes on. */
  answer: Promise<URLSearchParams>;
  close(): void;
}

/** Listens on this machine only. Port 0 takes any that is free. */
export async function listenForRedirect(port: number): Promise<Loopback> {
  const state = randomBytes(32).toString('base64url');
  const server = createServer();
  const answer = new Promise<URLSearchParams>((resolve) => {
    server.on('request', ({ url = '' }, response) => {
      const query = new URLSearchParams(url.startsWith(`${PATH}?`) ? url.slice(PATH.length) : '');
      const isOurs = query.get('state') === state;
      response.writeHead(isOurs ? 200 : 400, { 'content-type': 'text/plain', 'cache-control': 'no-store' });
      if (isOurs) response.once('close', () => resolve(query)).end('Tenon has the answer. You can close this page.');
      else response.end('This is not the sign-in that Tenon waits for.');
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`;
  return { url, state, answer, close: () => server.close().closeAllConnections() };
}
