import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { logitsOf } from '../../../support/logits.ts';
import { listPreparedModels, prepareModel, removePreparedModel } from '../src/index.ts';
import { openForward } from '../src/open-forward.ts';
import { filesIn, scratch, tinyCheckpoint } from './tiny-checkpoint.ts';

/** The worker as a bundler would leave it, which also starts faster than its sources. `before` runs first in it. */
function bundledWorker(before = '') {
  const outfile = join(scratch(), 'worker.cjs');
  const runtime = createRequire(import.meta.url).resolve('onnxruntime-node');
  buildSync({
    entryPoints: ['@tenon/engine/worker'],
    absWorkingDir: join(import.meta.dirname, '..'),
    conditions: ['tenon-source'],
    bundle: true,
    platform: 'node',
    alias: { 'onnxruntime-node': runtime },
    external: [runtime],
    supported: { 'dynamic-import': false },
    banner: { js: before },
    outfile,
  });
  return outfile;
}

const workerPath = bundledWorker();
const files = filesIn(tinyCheckpoint());
const fresh = () => ({ cacheDir: scratch(), workerPath, threads: 1 });
const failure = (code, pattern = /./) => ({ code, message: expect.stringMatching(pattern) });

/** Loads a model and runs it, noting whether it was prepared on the way. */
async function run(model, options) {
  let prepared = false;
  const forward = await openForward(model, { ...options, progress: () => (prepared = true) });
  const logits = await logitsOf(forward, [5, 6, 7]);
  await forward.close();
  return { logits, prepared };
}
const { logits } = await run(files, fresh());

function flipByte(path, at) {
  const bytes = readFileSync(path);
  bytes[at < 0 ? bytes.length + at : at] ^= 1;
  writeFileSync(path, bytes);
}

describe('the cache', () => {
  test('prepares a model once, even for two that ask at the same time', async () => {
    const options = fresh();
    const both = await Promise.all([run(files, options), run(files, options)]);
    expect(both.map(({ prepared }) => prepared).sort()).toEqual([false, true]);
    expect(both.map((result) => result.logits)).toEqual([logits, logits]);
    expect(readdirSync(options.cacheDir)).toHaveLength(1);
  });

  test.each([
    ['a flipped bit', (folder) => flipByte(join(folder, 'tenon-weights.bin'), -9)],
    ['a file cut short', (folder) => truncateSync(join(folder, 'tenon-weights.bin'), 50_000)],
    ['a missing file', (folder) => rmSync(join(folder, 'tenon-weights.bin'))],
    ['a manifest cut short', (folder) => truncateSync(join(folder, 'tenon-weights.json'), 100)],
    [
      'a process killed while preparing',
      (folder) => {
        renameSync(folder, `${folder}.partial`);
        mkdirSync(`${folder}.lock`);
        utimesSync(`${folder}.lock`, 0, 0);
      },
    ],
  ])('recovers from %s', async (_, damage) => {
    const options = fresh();
    damage(await prepareModel(files, options));
    expect(await run(files, options)).toEqual({ logits, prepared: true });
    expect(readdirSync(options.cacheDir)).toHaveLength(1);
  });

  test('keeps nothing of a preparation that is cancelled', async () => {
    const options = fresh();
    const controller = new AbortController();
    const opening = openForward(files, { ...options, signal: controller.signal, progress: () => controller.abort() });
    await expect(opening).rejects.toMatchObject(failure('aborted'));
    expect(readdirSync(options.cacheDir).filter((name) => name.includes('.'))).toEqual([]);
  });

  test('names a folder that cannot be written', async () => {
    const cacheDir = join(files.id, 'config.json');
    await expect(run(files, { ...fresh(), cacheDir })).rejects.toMatchObject(failure('write_failed', /config\.json/));
  });

  test('lists and removes what it holds, damaged or not, and nothing else', async () => {
    const options = fresh();
    await prepareModel(files, options);
    const broken = await prepareModel(files, { ...options, weights: 'float32' });
    truncateSync(join(broken, 'tenon-weights.json'));
    mkdirSync(join(options.cacheDir, 'other'));
    const listed = await listPreparedModels(options);
    expect(listed).toMatchObject([
      { weights: 'float32', folder: broken },
      { id: files.id, weights: 'int8' },
    ]);
    expect(await removePreparedModel('other', options)).toBe(false);
    for (const { id } of listed) expect(await removePreparedModel(id, options)).toBe(true);
    expect(readdirSync(options.cacheDir)).toEqual(['other']);
  });
});

describe('a folder to ship', () => {
  const ship = () => prepareModel(files, { ...fresh(), to: join(scratch(), 'model') });

  test('loads when moved and read-only, with no safetensors and no cache', async () => {
    const moved = join(scratch(), 'mödel with spaces');
    renameSync(await ship(), moved);
    expect(readdirSync(moved)).toEqual(['config.json', 'tenon-weights.bin', 'tenon-weights.json']);
    for (const name of readdirSync(moved)) chmodSync(join(moved, name), 0o444);
    const options = fresh();
    expect(await run(filesIn(moved), options)).toEqual({ logits, prepared: false });
    expect(readdirSync(options.cacheDir)).toEqual([]);
  });

  test('is refused when damaged, or asked for in another format', async () => {
    const folder = await ship();
    await expect(run(filesIn(folder), { ...fresh(), weights: 'float32' })).rejects.toMatchObject(
      failure('invalid_config'),
    );
    flipByte(join(folder, 'tenon-weights.bin'), 3);
    await expect(run(filesIn(folder), fresh())).rejects.toMatchObject(failure('damaged_file', /checksum.*tenon pull/));
  });

  test('replaces an earlier one, survives being written onto itself, and never goes among other files', async () => {
    const to = await ship();
    writeFileSync(join(to, 'chat_template.jinja'), "an earlier model's");
    await prepareModel(files, { ...fresh(), to });
    await prepareModel(filesIn(to), { to });
    expect(readdirSync(to)).toEqual(['config.json', 'tenon-weights.bin', 'tenon-weights.json']);
    await expect(prepareModel(files, { to: files.id })).rejects.toMatchObject(failure('invalid_config', /other files/));
  });
});

describe('the worker', () => {
  const entry = { sequence: 1, position: 0, tokens: [5], rows: 1 };

  test('refuses a pass that would give wrong logits, and goes on', async () => {
    const forward = await openForward(files, fresh());
    await expect(forward.pass([{ ...entry, tokens: [160] }])).rejects.toMatchObject(failure('invalid_request', /160/));
    await expect(forward.pass([{ ...entry, position: 1 }])).rejects.toMatchObject(failure('engine_failed'));
    expect(await logitsOf(forward, [5, 6, 7])).toEqual(logits);
    await forward.close();
    await expect(forward.pass([entry])).rejects.toMatchObject(failure('engine_failed', /closed/));
  });

  test('that dies fails every pass, and another can be opened', async () => {
    const dying = bundledWorker(
      `require('node:worker_threads').parentPort.on('message', ({ name }) => name === 'pass' && process.exit(9));`,
    );
    const options = fresh();
    const forward = await openForward(files, { ...options, workerPath: dying });
    for (const outcome of await Promise.allSettled([forward.pass([entry]), forward.pass([entry])])) {
      expect(outcome.reason).toMatchObject(failure('engine_failed', /died.*code 9/));
    }
    await forward.close();
    expect(await run(files, options)).toEqual({ logits, prepared: false });
  });

  test('that is not where workerPath says is named', async () => {
    const options = { ...fresh(), workerPath: 'nowhere.js' };
    await expect(run(files, options)).rejects.toMatchObject(failure('engine_failed', /nowhere\.js/));
  });
});
