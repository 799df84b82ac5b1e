import { setTimeout as sleep } from 'node:timers/promises';
import { type Host, messageOf, TenonError } from '@tenon/core';
import { readToken } from './hub-environment.ts';
import { refusal, TryLater } from './hub-refusal.ts';

const DEFAULT_STALL_SECONDS = 30;
/** The pauses between attempts that brought nothing. */
const BACK_OFF_MS = [200, 600, 1800];
/** How often in a row the hub may ask for a wait, and for how long. It counts requests in windows of five minutes. */
const MAX_WAITS = 5;
const MAX_WAIT_SECONDS = 600;

/** An answer of the hub. Its body fails if it stalls. */
export interface HubResponse {
  status: number;
  headers: Headers;
  body: AsyncIterable<Uint8Array>;
}

/** GET requests for one model. */
export interface HubClient {
  readonly endpoint: string;
  /** A refusal is a `TenonError`. Any other error is worth another attempt. */
  get<T>(url: string, headers: Record<string, string>, read: (response: HubResponse) => Promise<T>): Promise<T>;
  /** Repeats an attempt until it succeeds or is refused, or has failed a few times with no rise in `progress`. */
  retrying<T>(subject: string, attempt: () => Promise<T>, progress?: () => number): Promise<T>;
}

/** A client set up from the environment variables that Python's `huggingface_hub` reads. */
export function createHubClient(repository: string, revision: string, host: Host): HubClient {
  const { signal } = host;
  const endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const stallSeconds = Math.min(Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || DEFAULT_STALL_SECONDS, 86_400);

  function pauseAsAsked({ message, seconds }: TryLater, waits: number): number | undefined {
    if (waits === MAX_WAITS || (seconds ?? 0) > MAX_WAIT_SECONDS) return undefined;
    // The hub rounds its figure down.
    const pause = seconds === undefined ? 2 ** waits : seconds + 1;
    host.warn({ code: 'hub_busy', message: `${message}. Waiting ${pause} s.` });
    return pause * 1000;
  }

  function givenUp(subject: string, cause: unknown): TenonError {
    const reason = messageOf(cause instanceof Error && cause.cause ? cause.cause : cause) || messageOf(cause);
    const advice =
      cause instanceof TryLater
        ? `Try again ${cause.seconds ? `in ${cause.seconds} s` : 'later'}, with HF_TOKEN for a higher limit`
        : `Check the connection to ${endpoint} and try again`;
    return new TenonError('download_failed', `Cannot fetch ${subject} of "${repository}": ${reason}.`, {
      remedy: `${advice}; what has arrived is kept.`,
      cause,
    });
  }

  return {
    endpoint,
    async get(url, headers, read) {
      if (!/^https?:\/\//.test(endpoint) || !URL.canParse(endpoint)) {
        throw new TenonError('invalid_config', `HF_ENDPOINT is "${endpoint}", which is no http or https URL.`);
      }
      // fetch itself drops the token at a redirect to another origin; this covers a next page on one.
      const token = new URL(url).origin === new URL(endpoint).origin ? await readToken() : '';
      const request = new AbortController();
      const stall = setTimeout(() => request.abort(new Error(`no data for ${stallSeconds} s`)), stallSeconds * 1000);
      const cancel = () => request.abort(signal.reason);
      signal.addEventListener('abort', cancel);
      try {
        signal.throwIfAborted();
        const response = await fetch(url, {
          headers: { 'user-agent': 'tenon', ...(token && { authorization: `Bearer ${token}` }), ...headers },
          signal: request.signal,
        });
        if (!response.ok) throw refusal(response, { endpoint, repository, revision, hasToken: token !== '' });
        async function* body() {
          for await (const chunk of response.body ?? []) {
            stall.refresh();
            yield chunk;
          }
        }
        return await read({ status: response.status, headers: response.headers, body: body() });
      } finally {
        clearTimeout(stall);
        signal.removeEventListener('abort', cancel);
        request.abort();
      }
    },

    async retrying(subject, attempt, progress = () => 0) {
      for (let failures = 0, waits = 0, best = progress(); ; ) {
        try {
          return await attempt();
        } catch (cause) {
          signal.throwIfAborted();
          if (TenonError.isInstance(cause)) throw cause;
          if (progress() > best) [failures, waits, best] = [0, 0, progress()];
          const pause = cause instanceof TryLater ? pauseAsAsked(cause, waits++) : BACK_OFF_MS[failures++];
          if (pause === undefined) throw givenUp(subject, cause);
          await sleep(pause, undefined, { signal }).catch(() => signal.throwIfAborted());
        }
      }
    },
  };
}
