import { createHash } from 'node:crypto';
import { matchesWildcard } from '@tenon/core/internal';

/** OpenAI's limit, which is the strictest that a model or a client may hold a name to. */
const MAX_LENGTH = 64;
const HASH_LENGTH = 8;

interface Origin {
  server: string;
  name: string;
}

/** Whether a pattern fits a tool's own name, or `<server>__<tool>` with no wildcard running from one into the other. */
export function namesTool(pattern: string, { server, name }: Origin): boolean {
  const fitsAt = ({ index }: RegExpExecArray) =>
    matchesWildcard(pattern.slice(0, index), server) && matchesWildcard(pattern.slice(index + 2), name);
  return matchesWildcard(pattern, name) || [...pattern.matchAll(/(?=__)/g)].some(fitsAt);
}

/**
 * Gives the function that names each of these tools for the model. A name that is too long, or that two tools would
 * share, ends in a hash of its origin. All of the sharers get one, so a name never passes from one tool to another.
 */
export function namerOf(origins: readonly Origin[]): (origin: Origin) => string {
  const clean = ({ server, name }: Origin) => `${server}__${name}`.replace(/[^\w-]/gu, '_');
  const uses = new Map<string, number>();
  for (const name of origins.map(clean)) uses.set(name, (uses.get(name) ?? 0) + 1);
  return (origin) => {
    const name = clean(origin);
    if (name.length <= MAX_LENGTH && uses.get(name) === 1) return name;
    const hash = createHash('sha256').update(JSON.stringify([origin.server, origin.name]));
    return `${name.slice(0, MAX_LENGTH - HASH_LENGTH - 1)}_${hash.digest('hex').slice(0, HASH_LENGTH)}`;
  };
}
