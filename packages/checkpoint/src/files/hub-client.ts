import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, TenonError } from '@tenon/core';
import { hubHome } from './cache-layout.ts';

const DEFAULT_STALL_SECONDS = 30;
/** The pauses between attempts that brought nothing. */
const BACK_OFF_MS = [200, 600, 1800];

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

/** Whether the user has forbidden the network. */
export function isOffline(): boolean {
  return /^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE || process.env.TRANSFORMERS_OFFLINE || '');
}

/** The error for a model whose owner has not let this user in. */
export function gated(endpoint: string, repository: string): TenonError {
  return new TenonError('model_not_found', `The model "${repository}" is gated.`, {
    remedy: `Accept its terms at ${endpoint}/${repository}, and set HF_TOKEN to a token of that account.`,
  });
}

/** A client set up from the environment variables that Python's `huggingface_hub` reads. */
export function createHubClient(repository: string, revision: string, signal: AbortSignal): HubClient {
  const endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const stallSeconds = Math.min(Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || DEFAULT_STALL_SECONDS, 86_400);

  function refusal({ status, headers }: Response, hasToken: boolean): Error {
    const code = headers.get('x-error-code');
    const notFound = (message: string, remedy: string) => new TenonError('model_not_found', message, { remedy });
    const token = hasToken ? 'check that HF_TOKEN may read it' : 'set HF_TOKEN';
    if (code === 'GatedRepo') return gated(endpoint, repository);
    if (code === 'RevisionNotFound') {
      return notFound(`The model "${repository}" has no revision "${revision}".`, 'Name a branch, a tag or a commit.');
    }
    if ([401, 403, 404].includes(status)) {
      return notFound(
        `"${repository}" is no folder, and ${endpoint} does not offer it at revision "${revision}" (HTTP ${status}).`,
        `Check the spelling. If the model is private, ${token}.`,
      );
    }
    const message = `${endpoint} answered HTTP ${status}`;
    const passing = status === 408 || status === 429 || status >= 500;
    return passing ? new Error(message) : new TenonError('download_failed', `${message} for "${repository}".`);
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
        if (!response.ok) throw refusal(response, token !== '');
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
      for (let failures = 0, best = progress(); ; failures++) {
        try {
          return await attempt();
        } catch (cause) {
          signal.throwIfAborted();
          if (TenonError.isInstance(cause)) throw cause;
          if (progress() > best) [failures, best] = [0, progress()];
          const pause = BACK_OFF_MS[failures];
          if (pause === undefined) {
            const reason = messageOf(cause instanceof Error && cause.cause ? cause.cause : cause) || messageOf(cause);
            throw new TenonError('download_failed', `Cannot fetch ${subject} of "${repository}": ${reason}.`, {
              remedy: `Check the connection to ${endpoint} and try again; what has arrived is kept.`,
              cause,
            });
          }
          await sleep(pause, undefined, { signal }).catch(() => signal.throwIfAborted());
        }
      }
    },
  };
}

/** `HF_TOKEN`, or what `hf auth login` saved. */
async function readToken(): Promise<string> {
  const saved = process.env.HF_TOKEN_PATH || join(hubHome(), 'token');
  const token = (process.env.HF_TOKEN || (await readFile(saved, 'utf8').catch(() => ''))).trim();
  // fetch would quote a malformed header, and with it the secret, in its error.
  if (/[^!-~]/.test(token)) throw new TenonError('invalid_config', 'HF_TOKEN holds a character that no token has.');
  return token;
}
