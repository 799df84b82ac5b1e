import { closeSync, openSync, readSync } from 'node:fs';
import { TenonError } from '@tenon/core';

/** One read takes less than 2 GiB. */
const MAX_READ_BYTES = 2 ** 30;

/** Part of a file. It keeps no handle, so any thread may call it and nothing needs closing. */
export function readBytes(path: string, offset: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  const descriptor = openSync(path, 'r');
  try {
    for (let done = 0; done < length; ) {
      const read = readSync(descriptor, bytes, done, Math.min(length - done, MAX_READ_BYTES), offset + done);
      if (read === 0) throw damaged(path, 'it is cut short');
      done += read;
    }
  } finally {
    closeSync(descriptor);
  }
  return bytes;
}

export function damaged(path: string, problem: string): TenonError {
  return new TenonError('damaged_file', `${path} is damaged: ${problem}.`, { remedy: 'Fetch the model again.' });
}
