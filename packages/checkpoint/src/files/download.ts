import { createHash } from 'node:crypto';
import { constants, type FileHandle, open, rename, rm, stat } from 'node:fs/promises';
import { type ModelFile, TenonError } from '@tenon/core';
import { writing } from './disk.ts';
import type { HubClient } from './hub-client.ts';

/** One file to fetch. */
export interface Download {
  url: string;
  file: ModelFile;
  target: string;
  onProgress(done: number): void;
}

/** Where the bytes gather until they are verified. Python uses another lock, and so must use another file. */
export function partialOf(target: string): string {
  return `${target}.tenon.incomplete`;
}

/** Fetches what is still missing of a file. `target` appears only once the whole has the listed hash. */
export async function download(client: HubClient, job: Download): Promise<void> {
  const partial = partialOf(job.target);
  // Bytes left by an earlier run may be what is wrong, so a mismatch earns one attempt from the start.
  for (let attempt = 0; attempt < 2; attempt++) {
    const handle = await writing(partial, () => open(partial, constants.O_WRONLY | constants.O_CREAT));
    try {
      await fill(client, job, handle);
      await writing(partial, () => handle.sync());
    } finally {
      await handle.close();
    }
    if (await hasContent(partial, job.file)) return writing(job.target, () => rename(partial, job.target));
    await writing(partial, () => rm(partial, { force: true }));
  }
  throw new TenonError('damaged_file', `${job.file.name} arrived twice with another hash than the hub lists.`, {
    remedy: `Check ${client.endpoint}, and any proxy on the way.`,
  });
}

/** Whether the file on disk has the listed size and hash. */
export async function hasContent(path: string, { size, version }: ModelFile): Promise<boolean> {
  if ((await stat(path).catch(() => undefined))?.size !== size) return false;
  const hash = version.length === 64 ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
  const handle = await open(path);
  try {
    const buffer = Buffer.allocUnsafe(2 ** 20);
    for (let read = await handle.read(buffer); read.bytesRead > 0; read = await handle.read(buffer)) {
      hash.update(buffer.subarray(0, read.bytesRead));
    }
  } finally {
    await handle.close();
  }
  return hash.digest('hex') === version;
}

async function fill(client: HubClient, { url, file, target, onProgress }: Download, handle: FileHandle): Promise<void> {
  let done = (await handle.stat()).size;

  async function append(chunk: Uint8Array): Promise<void> {
    for (let rest = chunk; rest.length > 0; ) {
      const { bytesWritten } = await handle.write(rest, 0, rest.length, done);
      done += bytesWritten;
      rest = rest.subarray(bytesWritten);
    }
  }

  const fetchRest = () =>
    client.get(url, { 'accept-encoding': 'identity', ...(done > 0 && { range: `bytes=${done}-` }) }, async (answer) => {
      // A server may ignore the range and send the whole file.
      if (answer.status !== 206) done = 0;
      for await (const chunk of answer.body) {
        await writing(target, () => append(chunk));
        // What runs past the listed size fails verification, and is not worth filling the disk with.
        if (done > file.size) return;
        onProgress(done);
      }
      if (done < file.size) throw new Error(`it ended after ${done} of ${file.size} bytes`);
    });

  if (done >= file.size) return;
  onProgress(done);
  await client.retrying(file.name, fetchRest, () => done);
}
