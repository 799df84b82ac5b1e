import { TenonError } from '@tenon/core';
import { withholdsToken } from './hub-environment.ts';

const MAX_MESSAGE_LENGTH = 500;

/** What was asked of which hub. */
export interface HubRequest {
  endpoint: string;
  repository: string;
  revision: string;
  hasToken: boolean;
}

/** The hub will answer later. */
export class TryLater extends Error {
  /** How long it asks to be left alone, if it says. */
  readonly seconds: number | undefined;

  constructor(message: string, seconds: number | undefined) {
    super(message);
    this.seconds = seconds;
  }
}

/** The error for a model whose owner has not let this user in. */
export function gated(endpoint: string, repository: string, said = ''): TenonError {
  return new TenonError('model_not_found', `The model "${repository}" is gated${said}.`, {
    remedy: `Accept its terms at ${endpoint}/${repository}, and ${howToSignIn()} to a token of that account.`,
  });
}

/** The error for an answer that is no success. Only a `TenonError` is final. */
export function refusal({ status, headers }: Response, request: HubRequest): Error {
  const { endpoint, repository, revision, hasToken } = request;
  const code = headers.get('x-error-code');
  const reason = headers.get('x-error-message')?.slice(0, MAX_MESSAGE_LENGTH);
  const said = ` (HTTP ${status}${reason ? `: ${JSON.stringify(reason)}` : ''})`;
  const notFound = (message: string, remedy: string) =>
    new TenonError('model_not_found', `${message}${said}.`, { remedy });

  if (code === 'GatedRepo') return gated(endpoint, repository, said);
  if (code === 'RevisionNotFound') {
    return notFound(`The model "${repository}" has no revision "${revision}"`, 'Name a branch, a tag or a commit.');
  }
  if ([401, 403, 404].includes(status)) {
    return notFound(
      `"${repository}" is no folder, and ${endpoint} does not offer it at revision "${revision}"`,
      `Check the spelling. If the model is private, ${hasToken ? 'check that HF_TOKEN may read it' : howToSignIn()}.`,
    );
  }
  if (status === 429) {
    return new TryLater(`${endpoint} limits the rate of requests${said}`, untilReset(headers) ?? retryAfter(headers));
  }
  if (status !== 408 && status < 500) {
    return new TenonError('download_failed', `${endpoint} refused a request for "${repository}"${said}.`);
  }
  const [message, seconds] = [`${endpoint} failed${said}`, retryAfter(headers)];
  return seconds === undefined ? new Error(message) : new TryLater(message, seconds);
}

function howToSignIn(): string {
  return `${withholdsToken() ? 'unset HF_HUB_DISABLE_IMPLICIT_TOKEN and ' : ''}set HF_TOKEN`;
}

/** `RateLimit: "api";r=0;t=55` says that no request remains for 55 seconds. A quota with some left is not the cause. */
function untilReset(headers: Headers): number | undefined {
  const spent = (headers.get('ratelimit') ?? '').split(',').filter((quota) => /;\s*r\s*=\s*0\b/.test(quota));
  const waits = spent.flatMap((quota) => /;\s*t\s*=\s*(\d+)/.exec(quota)?.[1] ?? []).map(Number);
  return waits.length > 0 ? Math.max(...waits) : undefined;
}

function retryAfter(headers: Headers): number | undefined {
  const value = headers.get('retry-after') ?? '';
  const seconds = /^\d+$/.test(value) ? Number(value) : Math.ceil((Date.parse(value) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? undefined : Math.max(seconds, 0);
}
