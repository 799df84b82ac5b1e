import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, type RunState, TenonError } from '@tenon/core';
import { readRunState } from '@tenon/core/internal';
import writeFileAtomic from 'write-file-atomic';
import { readJson } from '../files.ts';
import { showWarning } from '../terminal/status.ts';

/** Checked before the run, since by its pause calls may have run that only the state remembers. */
export async function checkPauseFile(path: string): Promise<void> {
  try {
    if (!path) throw new Error('it does not name a file');
    await access(dirname(path), constants.W_OK);
    if (!(await isReplaceable(path))) throw new Error('it exists, and is not a paused run');
  } catch (cause) {
    throw cannotSave(path, cause);
  }
}

/** Saves a run, and gives the path: another than `wanted` if some other file has appeared there during the run. */
export async function savePausedRun(wanted: string, state: RunState): Promise<string> {
  const path = (await isReplaceable(wanted)) ? wanted : `${wanted}.${state.runId}`;
  if (path !== wanted) showWarning({ message: `${wanted} is now another file, so the run is saved as ${path}.` });
  await writeFileAtomic(path, `${JSON.stringify(state, null, 2)}\n`, { mode: 0o600 }).catch((cause: unknown) => {
    throw cannotSave(path, cause);
  });
  return path;
}

/** Whether there is nothing at a path, an empty file such as `mktemp` makes, or a paused run. */
async function isReplaceable(path: string): Promise<boolean> {
  try {
    const found = await stat(path);
    return found.isFile() && (found.size === 0 || Boolean(readRunState(await readJson(path))));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT';
  }
}

function cannotSave(path: string, cause: unknown): TenonError {
  const remedy = 'Give --pause-to a new file in a folder that you can write to.';
  return new TenonError('write_failed', `Cannot save the run to ${path}: ${messageOf(cause)}.`, { remedy, cause });
}
