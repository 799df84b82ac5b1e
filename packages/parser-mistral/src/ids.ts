import { createHash, randomUUID } from 'node:crypto';

const CHARACTERS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** Mistral's templates demand nine letters or digits. Any other id always gives the same such id. */
export function mistralId(id: string): string {
  if (/^[a-zA-Z0-9]{9}$/.test(id)) return id;
  const digest = createHash('sha256').update(id).digest().subarray(0, 9);
  return Array.from(digest, (byte) => CHARACTERS[byte % CHARACTERS.length]).join('');
}

export function createCallId(): string {
  return mistralId(randomUUID());
}
