import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import writeFileAtomic from 'write-file-atomic';
import { cacheRoot, type PreparedCacheOptions } from '../models/cache.ts';
import { writing } from '../weights/preparing/writing.ts';

/** Part of every key. Raised when an entry, or the state that the same graph computes, would differ. */
const ENTRY_VERSION = 1;
const CHECKSUM_BYTES = 4;
/** Node reads no larger file whole. */
const MAX_ENTRY_BYTES = 2 ** 31 - 2 ** 20;

/**
 * The state after a system message and tools, in files that only their owner can read. An entry is a CRC-32 and then
 * the state's parts. It only ever saves time, so whatever goes wrong with one is a miss.
 */
export class PrefixStore {
  readonly #folder: string;
  readonly #limit: number;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(options: PreparedCacheOptions, limit: number) {
    this.#folder = folderOf(options);
    this.#limit = limit;
  }

  /** Whether a state of this size is worth asking for. */
  takes(bytes: number): boolean {
    return bytes <= Math.min(this.#limit, MAX_ENTRY_BYTES);
  }

  /** `model` names all that the state depends on besides the tokens. */
  async read(model: string, tokens: readonly number[]): Promise<Uint8Array[] | undefined> {
    const key = keyOf(model, tokens);
    const path = join(this.#folder, key);
    try {
      const entry = await readFile(path);
      const body = entry.subarray(CHECKSUM_BYTES);
      if (entry.readUInt32LE() !== checksumOf(key, body)) throw new Error('the entry is damaged');
      await utimes(path, new Date(), new Date()).catch(ignore);
      return deserialize(body);
    } catch {
      await rm(path, { force: true }).catch(ignore);
      return undefined;
    }
  }

  /** Writes in the background, one entry after another. */
  write(model: string, tokens: readonly number[], state: Promise<Uint8Array[]>): void {
    const key = keyOf(model, tokens);
    state.catch(ignore);
    this.#writing = this.#writing.then(async () => this.#write(key, await state)).catch(ignore);
  }

  async settled(): Promise<void> {
    await this.#writing;
  }

  async #write(key: string, parts: Uint8Array[]): Promise<void> {
    const body = serialize(parts);
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32LE(checksumOf(key, body));
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    // The least recently used go first. What a killed process left half written is counted, and goes the same way.
    let room = this.#limit - CHECKSUM_BYTES - body.length;
    if (room < 0) return;
    for (const { path, size } of (await entriesIn(this.#folder)).sort((one, other) => other.used - one.used)) {
      room -= size;
      if (room < 0) await rm(path, { force: true });
    }
    await writeFileAtomic(join(this.#folder, key), Buffer.concat([checksum, body]), { mode: 0o600, fsync: false });
  }
}

/** Where the prefix cache is on disk, and how many entries and bytes it holds. */
export async function describePrefixCache(
  options: PreparedCacheOptions = {},
): Promise<{ folder: string; entries: number; size: number }> {
  const folder = folderOf(options);
  const entries = await entriesIn(folder);
  return { folder, entries: entries.length, size: entries.reduce((sum, { size }) => sum + size, 0) };
}

/** Empties the prefix cache on disk. */
export async function clearPrefixCache(options: PreparedCacheOptions = {}): Promise<void> {
  const folder = folderOf(options);
  for (const { path } of await entriesIn(folder)) await writing(folder, rm(path, { force: true }));
}

/** A `cacheDir` may be an app's own folder, so only files with the name of an entry, or of its draft, are touched. */
async function entriesIn(folder: string) {
  const names = (await readdir(folder).catch(() => [])).filter((name) => /^[0-9a-f]{64}(?:\.\d+)?$/.test(name));
  const found = names.map(async (name) => {
    const path = join(folder, name);
    const facts = await stat(path).catch(ignore);
    return facts ? [{ path, size: facts.size, used: facts.mtimeMs }] : [];
  });
  return (await Promise.all(found)).flat();
}

const folderOf = (options: PreparedCacheOptions) => join(cacheRoot(options), 'prefixes');
const checksumOf = (key: string, body: Uint8Array) => crc32(body, crc32(key));

function keyOf(model: string, tokens: readonly number[]): string {
  return createHash('sha256').update(`${ENTRY_VERSION} ${model} `).update(Uint32Array.from(tokens)).digest('hex');
}

function ignore(): undefined {}
