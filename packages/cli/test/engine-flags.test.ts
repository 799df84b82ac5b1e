import { expect, test } from 'vitest';
import { remotePlugins } from '../src/flags/engine-flags.ts';

test('the embedded engine needs no flags', async () => {
  expect(await remotePlugins({})).toEqual([]);
});

test.each([{ engine: 'vllm' }, { engineUrl: 'http://localhost:8000' }])('%o alone is refused', async (flags) => {
  await expect(remotePlugins(flags)).rejects.toThrow(/both its kind and its address/);
});

test('a kind and an address make the remote engine', async () => {
  const flags = { engine: 'sglang', engineUrl: 'http://localhost:8000', engineStallTimeout: 5, maxModelLen: 'auto' };
  expect(await remotePlugins(flags)).toMatchObject([{ name: 'remote-engine' }]);
});
