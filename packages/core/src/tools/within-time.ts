/**
 * Waits for someone else's code, but not past the time limit or the signal. The code's own signal aborts as soon as
 * it is no longer waited for.
 */
export async function withinTime<T>(
  work: (signal: AbortSignal) => T | Promise<T>,
  timeoutMs: number | undefined,
  signal: AbortSignal,
): Promise<T> {
  signal.throwIfAborted();
  const waiting = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<T>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason), { signal: waiting.signal });
      if (timeoutMs !== undefined && timeoutMs < 2 ** 31) {
        timer = setTimeout(() => reject(new Error(`no answer within ${timeoutMs} ms`)), timeoutMs);
      }
      Promise.resolve(work(waiting.signal)).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    waiting.abort();
  }
}
