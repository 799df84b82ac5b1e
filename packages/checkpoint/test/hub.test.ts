import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { listCachedModels, removeCachedModel } from '../src/index.ts';
import { COMMIT, entryOf, serve } from './mock-hub.ts';
import { failure } from './support.ts';
import {
  cached,
  expectWeights,
  FILES,
  fetchWeights,
  filesOf,
  home,
  hub,
  NAME,
  onDownload,
  WEIGHTS,
} from './tiny-model.ts';

describe('fetching', () => {
  test("fetches only what is asked for, into Python's layout, and reports progress", async () => {
    const progress = [];
    const files = await filesOf('acme/tiny', { onProgress: (event) => progress.push(event) });
    expect(await files.json('absent.json')).toBeUndefined();
    expect(await Promise.all([files.path(NAME), files.path(NAME)])).toEqual(
      Array(2).fill(cached('snapshots', COMMIT, NAME)),
    );
    expect(hub.downloads()).toHaveLength(1);
    expect(await readFile(cached('refs', 'main'), 'utf8')).toBe(COMMIT);
    expect(progress.at(-1)).toEqual({ task: 'download', subject: NAME, done: WEIGHTS.length, total: WEIGHTS.length });
    expect(await files.json('config.json')).toEqual({ a: 1 });
    expect(await readFile(await files.path('onnx/a b#.txt'), 'utf8')).toBe('');
  });

  test('asks nothing once a file is cached, and says what is missing offline', async () => {
    await expectWeights();
    hub.requests.length = 0;
    await expectWeights();
    vi.stubEnv('HF_HUB_OFFLINE', '1');
    await expectWeights();
    await expect((await filesOf()).json('config.json')).rejects.toEqual(
      failure('model_not_found', /config.json.*HF_HUB_OFFLINE/),
    );
    await expect((await filesOf('acme/other')).list()).rejects.toEqual(
      failure('model_not_found', /tenon pull acme\/other/),
    );
    expect(hub.requests).toEqual([]);
  });

  test.each([COMMIT, 'refs/pr/1'])('takes the revision %s', async (revision) => {
    expect(await (await filesOf(`acme/tiny@${revision}`)).json('config.json')).toEqual({ a: 1 });
    expect(hub.requests.map(({ url }) => url).join()).not.toContain('main');
  });

  test('follows the pages of a long list', async () => {
    const [first, ...rest] = hub.entries;
    hub.entries = rest;
    const link = `<${hub.url}/api/models/acme/tiny/tree/${COMMIT}?cursor=2>; rel="next"`;
    hub.intercept = ({ url }, response) =>
      url.endsWith('recursive=true') && response.writeHead(200, { link }).end(JSON.stringify([first]));
    expect((await (await filesOf()).list()).map(({ name }) => name)).toEqual(Object.keys(FILES));
  });

  test('sends the token to the hub, and not to the store that it redirects to', async () => {
    vi.stubEnv('HF_TOKEN', 'made-up\n');
    const seen = [];
    const store = await serve(({ headers }, response) => seen.push(headers.authorization) && response.end(WEIGHTS));
    onDownload((response) => response.writeHead(302, { location: store }).end());
    await expectWeights();
    expect(hub.requests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill('Bearer made-up'));
    expect(seen).toEqual([undefined]);
  });

  test("reads Python's other names for the token's file, the cache and being offline", async () => {
    await writeFile(join(home, 'elsewhere'), 'made-up\n');
    vi.stubEnv('HF_TOKEN_PATH', join(home, 'elsewhere'));
    vi.stubEnv('HUGGINGFACE_HUB_CACHE', join(home, 'older'));
    await (await filesOf()).json('config.json');
    expect(hub.requests[0].headers.authorization).toBe('Bearer made-up');
    expect(await readdir(join(home, 'older'))).toEqual(['models--acme--tiny']);
    vi.stubEnv('TRANSFORMERS_OFFLINE', '1');
    await expect(fetchWeights()).rejects.toEqual(failure('model_not_found', /OFFLINE/));
  });

  test('lists and removes what is cached', async () => {
    await expectWeights();
    const [model, ...others] = await listCachedModels();
    expect([model.id, model.size > WEIGHTS.length, others]).toEqual(['acme/tiny', true, []]);
    expect([await removeCachedModel('..'), await removeCachedModel('acme/tiny')]).toEqual([false, true]);
    expect(await listCachedModels()).toEqual([]);
  });
});

describe('refusals', () => {
  test.each([
    ['acme/absent', 'model_not_found', /spelling.*HF_TOKEN/],
    ['acme/tiny@v9', 'model_not_found', /no revision "v9"/],
    ['acme/tiny@../x', 'invalid_config', /no name of a branch/],
    ['./absent', 'model_not_found', /no folder/],
  ])('%s', async (id, code, message) => {
    await expect(filesOf(id).then((files) => files.list())).rejects.toEqual(failure(code, message));
  });

  test('a gated model', async () => {
    onDownload((response) => response.writeHead(403, { 'x-error-code': 'GatedRepo' }).end());
    await expect(fetchWeights()).rejects.toEqual(failure('model_not_found', /gated.*Accept its terms/));
  });

  test.each([
    ...['../x', 'a/../../x', '/x', '..\\x', 'C:x', '.. /x', ''].map((path) => ({ path })),
    { oid: '../x' },
    { size: -1 },
  ])('a list of files with %j', async (fault) => {
    hub.entries.push({ ...entryOf('x', WEIGHTS), ...fault });
    await expect(fetchWeights()).rejects.toEqual(failure('download_failed', /unsafe name/));
    expect(await readdir(home)).toEqual([]);
  });
});
