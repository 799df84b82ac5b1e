import { expect, onTestFinished, test, vi } from 'vitest';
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

test('flags of the embedded engine give a warning beside a remote one, and only there', async () => {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const flags = { threads: 2, maxNumSeqs: 4, maxModelLen: 4096 };
  await remotePlugins(flags);
  await remotePlugins({ ...flags, engine: 'vllm', engineUrl: 'http://localhost:8000' });
  expect(printed.mock.calls.flat()).toEqual([
    expect.stringContaining('--threads is for the embedded engine, and has no effect on vllm.'),
    expect.stringContaining('--max-num-seqs'),
  ]);
});

test('--engine openai makes a chat endpoint, and warns of the flags that shape a prompt', async () => {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const flags = { engine: 'openai', engineUrl: 'http://localhost:8000/v1', chatTemplate: 'chatml-tools' };
  expect(await remotePlugins(flags)).toMatchObject([{ name: 'chat-endpoint' }]);
  expect(printed.mock.calls.flat()).toEqual([expect.stringContaining('--chat-template has no effect')]);
});
