import { fork } from 'node:child_process';
import { once } from 'node:events';
import { open as openFile, rm, stat, truncate, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createHost, MODEL_FILES } from '@tenon/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkpoint } from '../src/index.ts';
import { COMMIT, entryOf } from './mock-hub.ts';
import { failure } from './support.ts';
import { cached, expectWeights, fetchWeights, hub, NAME, onDownload, WEIGHTS } from './tiny-model.ts';

const HALF = WEIGHTS.length >> 1;
const blob = () => cached('blobs', entryOf(NAME, WEIGHTS).lfs.oid);
const partial = () => `${blob()}.tenon.incomplete`;
const ranges = () => hub.downloads().map(({ headers }) => headers.range);
const halfArrived = () => expect.poll(async () => (await stat(partial())).size).toBe(HALF);

function forkFetcher() {
  const child = fork(join(import.meta.dirname, 'fixtures', 'fetch-weights.ts'), { execArgv: ['--import', 'tsx'] });
  onTestFinished(() => void child.kill());
  return child;
}

describe('a download', () => {
  test.each([
    ['ends early', (response) => response.end(WEIGHTS.subarray(0, HALF)), `bytes=${HALF}-`],
    ['is refused for now', (response) => response.writeHead(503).end(), undefined],
    ['is corrupted', (response) => response.end(Buffer.alloc(WEIGHTS.length)), undefined],
    ['runs past its size', (response) => response.write(Buffer.alloc(2 * WEIGHTS.length)), undefined],
  ])('that %s is taken up again', async (_, answer, range) => {
    onDownload(answer);
    await expectWeights();
    expect(ranges()).toEqual([undefined, range]);
  });

  test('that stalls is taken up again', async () => {
    vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '1');
    onDownload((response) => response.write(WEIGHTS.subarray(0, HALF)));
    await expectWeights();
    expect(ranges().length).toBeGreaterThan(1);
  });

  test('starts again where the server ignores the range', async () => {
    onDownload((response) => response.end(hub.downloads().length === 1 ? WEIGHTS.subarray(0, HALF) : WEIGHTS), 2);
    await expectWeights();
    expect(ranges()).toEqual([undefined, `bytes=${HALF}-`]);
  });

  test.each([
    ['damaged_file', /another hash/, (response) => response.end(Buffer.alloc(WEIGHTS.length))],
    ['download_failed', /HTTP 500/, (response) => response.writeHead(500).end()],
  ])('that keeps failing is %s, and is not taken for whole', async (code, message, answer) => {
    onDownload(answer, Infinity);
    await expect(fetchWeights()).rejects.toEqual(failure(code, message));
    await expect(stat(blob())).rejects.toThrow(/ENOENT/);
  });

  test('stops when its host is disposed, and keeps what has arrived', async () => {
    onDownload((response) => response.write(WEIGHTS.subarray(0, HALF)));
    const host = createHost({ plugins: [checkpoint('acme/tiny')] });
    const outcome = (await host.get(MODEL_FILES)).path(NAME).catch((error) => error);
    await halfArrived();
    await host.dispose();
    expect(await outcome).toBe(host.signal.reason);
    await expectWeights();
    expect(ranges()).toEqual([undefined, `bytes=${HALF}-`]);
  });

  test('whose process is killed half way goes on from there', async () => {
    onDownload((response) => response.write(WEIGHTS.subarray(0, HALF)));
    const child = forkFetcher();
    await halfArrived();
    child.kill('SIGKILL');
    await once(child, 'exit');
    // Spares the wait for the dead process's lock to go stale.
    await utimes(`${blob()}.lock`, 0, 0);
    await expectWeights();
    expect(ranges()).toEqual([undefined, `bytes=${HALF}-`]);
  });

  test('that two processes want happens once', async () => {
    let held;
    onDownload((response) => {
      held = response;
      response.write(WEIGHTS.subarray(0, HALF));
    });
    const first = expectWeights();
    await halfArrived();
    const child = forkFetcher();
    await once(child, 'message');
    held.end(WEIGHTS.subarray(HALF));
    expect(await Promise.all([once(child, 'exit'), first])).toEqual([[0, null], undefined]);
    expect(hub.downloads()).toHaveLength(1);
  });

  test('onto a full disk says so, and works once there is room', async () => {
    const handle = await openFile(import.meta.filename);
    await handle.close();
    const full = Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
    vi.spyOn(Object.getPrototypeOf(handle), 'write').mockRejectedValueOnce(full);
    await expect(fetchWeights()).rejects.toEqual(failure('write_failed', /no space.*Free some space/));
    await expectWeights();
  });
});

describe('a damaged cache', () => {
  test.each([
    ['a shortened file', () => truncate(blob(), HALF), 1],
    ['changed bytes', () => writeFile(blob(), Buffer.alloc(WEIGHTS.length)).then(() => utimes(blob(), 1, 1)), 1],
    ['a link to nothing', () => rm(blob()), 1],
    ['wrong bytes of an unfinished download', () => rm(blob()).then(() => writeFile(partial(), 'wrong')), 2],
    ['no snapshot', () => rm(cached('snapshots'), { recursive: true }), 0],
    ['a broken ref', () => writeFile(cached('refs', 'main'), '../x'), 0],
    ['a broken list', () => writeFile(cached('.tenon', `${COMMIT}.json`), '[{"na'), 0],
  ])('with %s is mended', async (_, damage, downloads) => {
    await expectWeights();
    await damage();
    await expectWeights();
    expect(hub.downloads()).toHaveLength(1 + downloads);
  });

  test('is an error offline', async () => {
    await expectWeights();
    await truncate(blob(), HALF);
    vi.stubEnv('HF_HUB_OFFLINE', '1');
    await expect(fetchWeights()).rejects.toEqual(failure('model_not_found', /A whole copy of model.safetensors/));
  });

  test('that Python filled is used as it is, with a warning, when the hub gives no list', async () => {
    await expectWeights();
    await rm(cached('.tenon'), { recursive: true });
    hub.intercept = (_, response) => response.writeHead(401).end();
    const onWarning = vi.fn();
    await expectWeights({ onWarning });
    expect(onWarning.mock.calls).toMatchObject([[{ code: 'unverified_cache' }]]);
  });
});
