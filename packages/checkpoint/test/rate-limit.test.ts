import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, expect, test, vi } from 'vitest';
import { failure } from './support.ts';
import { expectWeights, fetchWeights, onDownload } from './tiny-model.ts';

vi.mock('node:timers/promises', () => ({ setTimeout: vi.fn(async () => {}) }));
beforeEach(() => void sleep.mockClear());
const secondsSlept = () => sleep.mock.calls.map(([ms]) => ms / 1000);

test.each([
  [429, { ratelimit: '"resolvers";r=0;t=55', 'retry-after': '1' }, [56]],
  [429, { ratelimit: '"api";r=9;t=200, "resolvers"; r=0; t=20' }, [21]],
  [429, { ratelimit: '"api";r=9;t=200', 'retry-after': '7' }, [8]],
  [429, { 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }, [1]],
  [503, { 'retry-after': '30' }, [31]],
  [429, {}, [1, 2, 4, 8, 16]],
])('a %i with %j is waited out for %j seconds, with a warning', async (status, headers, seconds) => {
  onDownload((response) => response.writeHead(status, headers).end(), seconds.length);
  const onWarning = vi.fn();
  await expectWeights({ onWarning });
  expect(secondsSlept()).toEqual(seconds);
  expect(onWarning.mock.calls[0]).toEqual([failure('hub_busy', `Waiting ${seconds[0]} s`)]);
});

test.each([
  ['86400', 0],
  ['3', 5],
])('a limit of %s seconds that stays is given up after %i waits', async (seconds, waits) => {
  onDownload((response) => response.writeHead(429, { 'retry-after': seconds }).end(), Infinity);
  await expect(fetchWeights()).rejects.toEqual(failure('download_failed', `Try again in ${seconds} s`));
  expect(secondsSlept()).toHaveLength(waits);
});

test.each([400, 401, 403, 404, 429, 500])("the hub's own reason for a %i is shown", async (status) => {
  onDownload((response) => response.writeHead(status, { 'x-error-message': 'Token expired' }).end(), Infinity);
  await expect(fetchWeights()).rejects.toThrow(`HTTP ${status}: "Token expired"`);
});
