import { TenonError } from '@tenon/core';

/** Names the folder and the cause when a write into it fails. */
export async function writing<T>(folder: string, write: Promise<T>): Promise<T> {
  try {
    return await write;
  } catch (cause) {
    if (!(cause instanceof Error) || TenonError.isInstance(cause)) throw cause;
    const full = 'code' in cause && (cause.code === 'ENOSPC' || cause.code === 'EDQUOT');
    throw new TenonError('write_failed', `Cannot write to ${folder}: ${full ? 'the disk is full' : cause.message}.`, {
      remedy: full ? 'Free some space, or choose another folder.' : 'Choose a folder that can be written to.',
      cause,
    });
  }
}
