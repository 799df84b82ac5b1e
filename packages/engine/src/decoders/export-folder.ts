import { constants, copyFile, link, mkdtemp, readdir, realpath, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';

/**
 * Runs `load` on a path of an export's graph from which ONNX Runtime will read its external data.
 *
 * The runtime refuses data whose real place is outside the graph's folder, and the hub cache's shared layout keeps each
 * file in another. Such files are gathered for as long as the load takes, as hard links where the disk allows it.
 */
export async function withDataBeside<T>(graph: string, load: (path: string) => Promise<T>): Promise<T> {
  const [folder, name] = [dirname(graph), basename(graph)];
  const files = new Map<string, string>();
  for (const entry of await readdir(folder)) {
    const path = join(folder, entry);
    if (entry.startsWith(name) && (await stat(path).catch(() => undefined))?.isFile()) {
      files.set(entry, await realpath(path));
    }
  }
  if (new Set([...files.values()].map(dirname)).size <= 1) return load(graph);

  const gathered = await mkdtemp(join(folder, '.tenon-')).catch(() => mkdtemp(join(tmpdir(), 'tenon-')));
  try {
    for (const [entry, real] of files) {
      const path = join(gathered, entry);
      await link(real, path).catch(() => copyFile(real, path, constants.COPYFILE_FICLONE));
    }
    return await load(join(gathered, name));
  } finally {
    // Windows cannot delete a file that is mapped, which is no reason to fail.
    await rm(gathered, { recursive: true, force: true }).catch(() => {});
  }
}
