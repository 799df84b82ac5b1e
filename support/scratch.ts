import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** An empty folder for a file of tests, removed after the last of them. Call it at the top level. */
export function scratchFolder(name: string): string {
  const folder = mkdtempSync(join(tmpdir(), `tenon-${name}-`));
  afterAll(() => rm(folder, { recursive: true, force: true }));
  return folder;
}
