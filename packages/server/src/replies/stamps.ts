import { randomBytes } from 'node:crypto';

export function randomId(prefix: string, bytes: number): string {
  return prefix + randomBytes(bytes).toString('hex');
}

export function unixTime(): number {
  return Math.floor(Date.now() / 1000);
}
