import type { Host } from '@tenon/core';
import type { Connection } from '../connection.ts';
import type { Settings } from '../options.ts';
import { RefusalError } from '../refusal.ts';
import { createBackOff, retrying } from '../retry.ts';

/** A server, as start-up questions it. */
export interface Server {
  label: string;
  ask(path: string, body?: object): Promise<unknown>;
  /** Gives `undefined` if there is no such path, as behind a router that passes on only completions. */
  askIfOffered(path: string, body?: object): Promise<unknown>;
}

export function serverOn(connection: Connection, settings: Settings, { logger, signal }: Host): Server {
  const ask: Server['ask'] = (path, body) =>
    retrying(createBackOff(settings.retries, logger, signal), () => connection.json({ path, body, signal }));
  return {
    label: connection.label,
    ask,
    askIfOffered: (path, body) =>
      ask(path, body).catch((error: unknown) => {
        if (error instanceof RefusalError && [404, 405, 501].includes(error.status)) return undefined;
        throw error;
      }),
  };
}
