import { availableParallelism } from 'node:os';

/** Beyond four processors, half are as a rule second threads of a core, which only get in the first one's way. */
export function defaultThreads(): number {
  const processors = availableParallelism();
  return Math.min(processors, Math.max(4, processors >> 1), 16);
}
