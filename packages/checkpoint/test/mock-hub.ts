import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

export const COMMIT = 'c'.repeat(40);

/** A server on loopback that lasts for one test. */
export async function serve(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A file as the hub lists it: weights are in LFS, and the rest in git. */
export function entryOf(path, bytes) {
  const oid = createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
  const lfs = /\.(?:safetensors|gguf)$/.test(path)
    ? { oid: createHash('sha256').update(bytes).digest('hex') }
    : undefined;
  return { type: 'file', path, size: bytes.length, oid: lfs ? '0'.repeat(40) : oid, lfs };
}

/** The hub's API for the model `acme/tiny`. A test may replace `entries`, or answer a request itself in `intercept`. */
export async function mockHub(files) {
  const hub = {
    requests: [],
    entries: Object.entries(files).map(([path, bytes]) => entryOf(path, bytes)),
    intercept: () => false,
    downloads: () => hub.requests.filter(({ url }) => url.includes('/resolve/')),
  };
  hub.url = await serve((request, response) => {
    const { url, headers } = request;
    hub.requests.push({ url, headers });
    if (hub.intercept(request, response)) return;
    const bytes = files[decodeURIComponent(url.replace(`/acme/tiny/resolve/${COMMIT}/`, ''))];
    const [range, from = 0, last = Infinity] = /^bytes=(\d+)-(\d+)?$/.exec(headers.range) ?? [];
    if (bytes) response.writeHead(range ? 206 : 200).end(bytes.subarray(Number(from), Number(last) + 1));
    else if (/^\/api\/models\/acme\/tiny\/revision\/(main|refs%2Fpr%2F1)$/.test(url))
      response.end(JSON.stringify({ sha: COMMIT }));
    else if (url.startsWith(`/api/models/acme/tiny/tree/${COMMIT}`)) response.end(JSON.stringify(hub.entries));
    else response.writeHead(404, url.includes('tiny/revision') ? { 'x-error-code': 'RevisionNotFound' } : {}).end();
  });
  return hub;
}
