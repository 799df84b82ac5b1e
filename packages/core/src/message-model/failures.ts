import { catchError, type MonoTypeOperatorFunction, retry, throwError, timeout, timer } from 'rxjs';
import type { BackendFailure, MessageBackend } from '../contracts/message-backend.ts';
import { type ErrorCode, TenonError } from '../errors.ts';

/** No two services word it alike, and few give it a code. */
const OVERFLOW = new RegExp(
  [
    'context_length_exceeded|exceed_context_size',
    'maximum (?:context|prompt|model) length',
    '(?:exceed|longer than|greater than|overflow|larger than)[^.]{0,60}context',
    'context (?:length|window|size)[^.]{0,40}(?:exceeded|is only|too small)',
    '(?:prompt|input) is too long',
    'input token count[^.]{0,40}exceeds',
    'reduce the length of the messages',
  ].join('|'),
  'i',
);
const MAX_MESSAGE_LENGTH = 1000;
const FIRST_DELAY_MS = 250;
/** A service that asks for a longer wait is reported as busy. */
const LONGEST_DELAY_MS = 60_000;

/** Gives a service's errors Tenon's codes, and fails when it stalls. */
export function failures<T>(backend: MessageBackend, stallTimeoutMs: number): MonoTypeOperatorFunction<T> {
  const stalled = () =>
    new TenonError('engine_unavailable', `${backend.label} sent nothing for ${stallTimeoutMs / 1000} s.`, {
      remedy: 'If it is only slow, raise --engine-stall-timeout (stallTimeoutMs).',
    });
  return (source) =>
    source.pipe(
      timeout({ each: stallTimeoutMs, with: () => throwError(stalled) }),
      catchError((error: unknown) => {
        throw TenonError.isInstance(error) ? error : new BackendError(backend.label, backend.explain(error));
      }),
    );
}

/** Tries again after a passing fault, for as long as `mayRepeat` holds. */
export function retries<T>(count: number, mayRepeat = () => true): MonoTypeOperatorFunction<T> {
  return retry({
    count,
    delay(error: unknown, tries) {
      if (!(error instanceof BackendError && error.isPassing && mayRepeat())) throw error;
      if (error.waitMs > LONGEST_DELAY_MS) throw error;
      // The random part keeps the requests that failed together from coming back together.
      const backOff = Math.min(FIRST_DELAY_MS * 2 ** (tries - 1), LONGEST_DELAY_MS) * (0.5 + Math.random() / 2);
      return timer(Math.max(error.waitMs, backOff));
    },
  });
}

/** It keeps no `cause`, since a client's error may hold the request and its key. */
class BackendError extends TenonError {
  readonly isPassing: boolean;
  readonly waitMs: number;

  constructor(label: string, failure: BackendFailure) {
    const { status, retryAfter = '' } = failure;
    const [code, remedy] = meaningOf(failure);
    const what = status === 'unreachable' ? 'cannot be reached' : status ? `answered ${status}` : 'failed';
    const words = failure.message.slice(0, MAX_MESSAGE_LENGTH).trim().replace(/\.?$/, '.');
    super(code, `${label} ${what}: ${words}`, { remedy, ...(code === 'context_overflow' && { param: 'messages' }) });
    this.isPassing = code === 'busy' || code === 'engine_unavailable' || code === 'engine_failed';
    this.waitMs = (/^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now()) || 0;
  }
}

function meaningOf({ status, code, message }: BackendFailure): [code: ErrorCode, remedy?: string] {
  if (status === 'unreachable') return ['engine_unavailable', 'Check that it is running, and its address.'];
  if (status === 429) return ['busy', 'Try again later.'];
  if (OVERFLOW.test(`${code}. ${message}`)) return ['context_overflow', 'Shorten the messages or the tools.'];
  if (status === 400 || status === 413 || status === 422) return ['invalid_request'];
  if (status === 401 || status === 403) return ['invalid_config', 'Check the API key (--engine-api-key).'];
  if (status === 408 || status === 502 || status === 503 || status === 504) return ['engine_unavailable'];
  if (status === undefined || status >= 500) return ['engine_failed'];
  return ['invalid_config', "Check the address and the model's name."];
}
