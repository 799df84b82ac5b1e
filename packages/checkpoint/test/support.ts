import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createHost } from '@tenon/core';
import { expect, onTestFinished } from 'vitest';
import { checkpoint } from '../src/index.ts';

export const failure = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

/** A folder that lasts for one test. A file's content is text, or else is written as JSON. */
export async function folderWith(files = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'tenon-checkpoint-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}

/** One service of a checkpoint, from a host that lasts for one test. */
export function open(service, id, options = {}, hostOptions = {}) {
  const host = createHost({ plugins: [checkpoint(id, options)], ...hostOptions });
  onTestFinished(() => host.dispose());
  return host.get(service);
}
