import { mkdir, readFile, rename, rm, stat, symlink } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { type Host, type ModelFile, messageOf, TenonError } from '@tenon/core';
import { cacheLayout, isCommit, staysInside } from './cache-layout.ts';
import { exclusively, writeWhole, writing } from './disk.ts';
import { download, hasContent, partialOf } from './download.ts';
import { listFolder, readRange } from './folder-source.ts';
import { createHubClient } from './hub-client.ts';
import { isOffline } from './hub-environment.ts';
import { fetchCommit, fetchListing, isListed } from './hub-listing.ts';
import { fetchRange } from './hub-range.ts';
import type { FileSource } from './model-files.ts';

const PROGRESS_INTERVAL_MS = 100;

interface HubModel {
  repository: string;
  revision: string;
  cacheDir: string | undefined;
}

/** One commit of a model. */
interface Snapshot {
  commit: string;
  files: ModelFile[];
}

/** A model on the hub, behind the cache. A revision stays at the commit that was cached, so that it needs no network. */
export function hubSource({ repository, revision, cacheDir }: HubModel, host: Host): FileSource {
  if (!staysInside(revision)) {
    throw new TenonError('invalid_config', `"${revision}" is no name of a branch, a tag or a commit.`);
  }
  const layout = cacheLayout(repository, cacheDir);
  const client = createHubClient(repository, revision, host);
  let snapshot: Snapshot | undefined;

  const offline = (what: string) =>
    new TenonError(
      'model_not_found',
      `${what} is not in ${dirname(layout.root)}, and HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE is set.`,
      {
        remedy: `Unset it, and run: tenon pull ${repository}`,
      },
    );

  async function openSnapshot(): Promise<Snapshot> {
    const cached = isCommit(revision) ? revision : (await readIfThere(layout.ref(revision))).trim();
    const commit = isCommit(cached) ? cached : undefined;
    if (!commit) return fetchSnapshot(undefined);
    const files = parseListing(await readIfThere(layout.listing(commit)));
    if (files) return { commit, files };

    // Another program filled the cache and left no list. Where the hub gives none either, its files are the list.
    const present = await listFolder(layout.snapshot(commit));
    if (present.length === 0) return fetchSnapshot(isCommit(revision) ? commit : undefined);
    if (isOffline()) return { commit, files: present };
    return fetchSnapshot(commit).catch((error: unknown) => {
      host.signal.throwIfAborted();
      host.warn({ code: 'unverified_cache', message: `Using the cached files as they are. ${messageOf(error)}` });
      return { commit, files: present };
    });
  }

  async function fetchSnapshot(known: string | undefined): Promise<Snapshot> {
    if (isOffline()) throw offline(`"${repository}" at revision "${revision}"`);
    const commit = known ?? (await fetchCommit(client, repository, revision));
    const files = await fetchListing(client, repository, commit);
    await writeWhole(layout.listing(commit), JSON.stringify(files));
    if (!known) await writeWhole(layout.ref(revision), commit);
    return { commit, files };
  }

  /** Hashes a file only if it has changed since it was last found right. */
  async function isIntact(path: string, file: ModelFile): Promise<boolean> {
    const stamp = await stampOf(path);
    if (stamp === undefined) return false;
    if (stamp === (await readIfThere(layout.stamp(file.version)))) return true;
    if (!(await hasContent(path, file))) return false;
    await markIntact(path, file);
    return true;
  }

  async function markIntact(path: string, file: ModelFile): Promise<void> {
    // Without the stamp, as in a read-only cache, the next start only hashes again.
    await writeWhole(layout.stamp(file.version), (await stampOf(path)) ?? '').catch(() => {});
  }

  const urlOf = (commit: string, name: string) =>
    `${client.endpoint}/${repository}/resolve/${commit}/${name.split('/').map(encodeURIComponent).join('/')}`;

  /** What is fetched is kept, so that the next start needs no network. */
  async function readPart(commit: string, file: ModelFile, offset: number, length: number): Promise<Buffer> {
    const path = layout.range(file.version, offset, length);
    const kept = await readFile(path).catch(() => Buffer.alloc(0));
    if (kept.length === length) return kept;
    if (isOffline()) throw offline(`${file.name} of "${repository}"`);
    const bytes = await fetchRange(client, urlOf(commit, file.name), file.name, offset, length);
    await writeWhole(path, bytes);
    return bytes;
  }

  async function locate(name: string) {
    const { commit, files } = snapshot ?? (await openSnapshot());
    return { commit, path: join(layout.snapshot(commit), name), file: files.find((listed) => listed.name === name) };
  }

  async function fetchFile(commit: string, file: ModelFile, path: string): Promise<void> {
    const blob = layout.blob(file.version);
    let reportedAt: number | undefined;
    const report = (done: number) => host.progress({ task: 'download', subject: file.name, done, total: file.size });
    function onProgress(done: number): void {
      if (done >= file.size || performance.now() - (reportedAt ?? -Infinity) < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      report(done);
    }
    const onWait = async () => onProgress((await stat(partialOf(blob)).catch(() => undefined))?.size ?? file.size);

    await exclusively(blob, { signal: host.signal, onWait }, async () => {
      if (await isIntact(path, file)) return;
      if (!(await isIntact(blob, file))) {
        if (isOffline()) throw offline(`A whole copy of ${file.name} of "${repository}"`);
        await download(client, { url: urlOf(commit, file.name), file, target: blob, onProgress });
        await markIntact(blob, file);
      }
      await writing(path, () => link(blob, path));
    });
    if (reportedAt !== undefined) report(file.size);
  }

  return {
    async list() {
      snapshot = await openSnapshot();
      return snapshot.files;
    },
    async path(name) {
      const { commit, path, file } = await locate(name);
      if (isListed(file) && !(await isIntact(path, file))) await fetchFile(commit, file, path);
      return path;
    },
    async read(name, offset, length) {
      const { commit, path, file } = await locate(name);
      if (isListed(file) && !(await isIntact(path, file))) return readPart(commit, file, offset, length);
      return readRange(path, offset, length);
    },
  };
}

/** Where links are not allowed, as for most Windows users, the file itself moves into the snapshot. */
async function link(blob: string, path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await rm(path, { force: true });
  await symlink(relative(dirname(path), blob), path).catch(() => rename(blob, path));
}

async function stampOf(path: string): Promise<string | undefined> {
  const found = await stat(path).catch(() => undefined);
  return found && `${found.size} ${found.mtimeMs}`;
}

function readIfThere(path: string): Promise<string> {
  return readFile(path, 'utf8').catch(() => '');
}

/** A damaged listing counts as none. */
function parseListing(text: string): ModelFile[] | undefined {
  try {
    const files: unknown = JSON.parse(text);
    return Array.isArray(files) && files.every(isListed) ? files : undefined;
  } catch {
    return undefined;
  }
}
