import { type ModelFile, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { isCommit, staysInside } from './cache-layout.ts';
import type { HubClient } from './hub-client.ts';
import { gated } from './hub-refusal.ts';

const MAX_PAGES = 100;
const MAX_PAGE_BYTES = 16 * 2 ** 20;

/** The commit that a branch or tag stands at now. */
export async function fetchCommit(client: HubClient, repository: string, revision: string): Promise<string> {
  const url = `${client.endpoint}/api/models/${repository}/revision/${encodeURIComponent(revision)}`;
  const { value } = await fetchJson(client, url);
  if (isObject(value) && isCommit(value.sha)) return value.sha;
  throw unusable(client, 'it names no commit');
}

/** Every file of a commit. A file's `version` is its SHA-256 if it is in LFS, and otherwise its git blob id. */
export async function fetchListing(client: HubClient, repository: string, commit: string): Promise<ModelFile[]> {
  const files: ModelFile[] = [];
  let url = `${client.endpoint}/api/models/${repository}/tree/${commit}?recursive=true`;
  for (let page = 0; page < MAX_PAGES; page++) {
    const { value, link } = await fetchJson(client, url);
    if (!Array.isArray(value)) throw unusable(client, 'it is no list of files');
    for (const entry of value.filter(isObject).filter(({ type }) => type === 'file')) {
      const file = { name: entry.path, size: entry.size, version: isObject(entry.lfs) ? entry.lfs.oid : entry.oid };
      // The hub masks the hashes of a gated model from those who may not fetch it.
      if (/^\*+$/.test(String(file.version))) throw gated(client.endpoint, repository);
      if (!isListed(file))
        throw unusable(client, `${JSON.stringify(entry.path)} has an unsafe name, or no size or hash`);
      files.push(file);
    }
    const next = /<([^<>]+)>;\s*rel="?next/.exec(link)?.[1];
    if (!next) return files;
    url = new URL(next, url).href;
  }
  throw unusable(client, `the list of files has more than ${MAX_PAGES} pages`);
}

/** Whether a value is a file whose name and hash are safe to build paths from. */
export function isListed(file: unknown): file is ModelFile {
  if (!isObject(file) || typeof file.name !== 'string' || typeof file.version !== 'string') return false;
  const sized = typeof file.size === 'number' && Number.isSafeInteger(file.size) && file.size >= 0;
  return sized && staysInside(file.name) && /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(file.version);
}

function fetchJson(client: HubClient, url: string): Promise<{ value: unknown; link: string }> {
  return client.retrying('the list of files', () =>
    client.get(url, {}, async ({ headers, body }) => {
      const chunks: Uint8Array[] = [];
      let size = 0;
      for await (const chunk of body) {
        size += chunk.length;
        if (size > MAX_PAGE_BYTES) throw unusable(client, `it is longer than ${MAX_PAGE_BYTES} bytes`);
        chunks.push(chunk);
      }
      return { value: JSON.parse(new TextDecoder().decode(Buffer.concat(chunks))), link: headers.get('link') ?? '' };
    }),
  );
}

function unusable(client: HubClient, reason: string): TenonError {
  return new TenonError('download_failed', `The answer of ${client.endpoint} cannot be used: ${reason}.`, {
    remedy: 'Check HF_ENDPOINT, and any proxy on the way.',
  });
}
