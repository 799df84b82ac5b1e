import { join } from 'node:path';
import { cacheRoot } from './hub-environment.ts';

const PREFIX = 'models--';

/** The places of one model in the hub's standard cache layout. Only `.tenon` is an addition. */
export function cacheLayout(repository: string, cacheDir: string | undefined) {
  const root = join(cacheRoot(cacheDir), PREFIX + repository.replace('/', '--'));
  return {
    root,
    /** Holds the commit that a branch or tag stood at when it was fetched. */
    ref: (revision: string) => join(root, 'refs', revision),
    blob: (hash: string) => join(root, 'blobs', hash),
    snapshot: (commit: string) => join(root, 'snapshots', commit),
    /** Every file of a commit, fetched or not. */
    listing: (commit: string) => join(root, '.tenon', `${commit}.json`),
    /** Holds the size and time that a file had when its hash was last found right. */
    stamp: (hash: string) => join(root, '.tenon', `${hash}.verified`),
    /** Part of a file that has not been fetched whole. */
    range: (hash: string, offset: number, length: number) => join(root, '.tenon', `${hash}.${offset}+${length}`),
  };
}

/** The hub id that a folder in the cache stands for, if it is a model's. */
export function repositoryOf(folderName: string): string | undefined {
  const repository = folderName.slice(PREFIX.length).replace('--', '/');
  return folderName.startsWith(PREFIX) && isHubId(repository) ? repository : undefined;
}

/** Whether the text is `name` or `owner/name`, as the hub allows them. */
export function isHubId(text: string): boolean {
  return /^\w[\w.-]*(\/\w[\w.-]*)?$/.test(text) && !/--|\.\./.test(text);
}

/** Whether the text is a whole commit hash. */
export function isCommit(text: unknown): text is string {
  return typeof text === 'string' && /^[0-9a-f]{40}$/.test(text);
}

/** Whether a name from outside stays below the folder that it is joined to, on every system. */
export function staysInside(name: string): boolean {
  return name.split('/').every((part) => !/^[. ]*$|[\\:\0]/.test(part));
}
