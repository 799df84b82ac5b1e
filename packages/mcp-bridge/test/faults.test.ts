import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectMcp } from '@tenon/mcp-bridge';
import { describe, expect, test } from 'vitest';
import { connect, context, faulty, fixture, isRunning, journal, scratch } from './helpers.ts';

const MAY_HAVE_RUN = { isError: true, outcomeUnknown: true, content: expect.stringContaining('may have run') };

describe('a server that fails to start', () => {
  test('is named with its cause, and the others work', async () => {
    const { names, warnings } = await connect({
      missing: { command: 'no-such-program --flag' },
      lost: faulty('normal', { cwd: join(scratch(), 'gone') }),
      crash: faulty('crash', { env: { TOKEN: 'secret-token' } }),
      silent: faulty('silent', { startTimeoutMs: 100 }),
      good: faulty('chatty', { include: ['echo'] }),
      toolless: faulty('toolless'),
    });
    expect(await names()).toEqual(['good__echo']);
    expect(warnings.toSorted()).toEqual([
      expect.stringMatching(/"crash".*exited with code 3.*\nCannot sign in with \[redacted\]$/),
      expect.stringMatching(/"lost".*"cwd".*does not exist/),
      expect.stringMatching(/"missing".*was not found.*belong in "args"/),
      expect.stringMatching(/"silent".*did not answer within 0.1 s/),
    ]);
  });

  test('is tried again at a later step', async () => {
    const UNLESS = join(scratch(), 'mended');
    const { names } = await connect({ late: faulty('crash', { env: { UNLESS }, include: ['echo'] }) });
    expect(await names()).toEqual([]);
    writeFileSync(UNLESS, '');
    await expect.poll(names).toEqual(['late__echo']);
  });

  test('is ended when start-up is cancelled', async () => {
    const { env, lines } = journal();
    const cancel = new AbortController();
    const connecting = connectMcp({ servers: { silent: faulty('silent', { env }) }, signal: cancel.signal });
    await expect.poll(lines).toHaveLength(1);
    cancel.abort(new Error('cancelled'));
    await expect(connecting).rejects.toThrow('cancelled');
    expect(lines().filter(isRunning)).toEqual([]);
  });
});

describe('a call', () => {
  test('whose server dies may have run, is not repeated, and the next one restarts the server', async () => {
    const { env, lines } = journal();
    const { call, names, warnings } = await connect({ a: faulty('normal', { env }) });
    const before = await names();
    expect(await call('a__die')).toMatchObject(MAY_HAVE_RUN);
    expect(warnings).toEqual([expect.stringContaining('exited with code 7')]);
    expect(await names()).toEqual(before);
    expect(await call('a__echo', { text: 'back' })).toMatchObject({ content: 'back' });
    expect(lines()).toEqual(['die', 'echo']);
  });

  test('that hangs is cancelled on the server, which is kept', async () => {
    const { env, lines } = journal();
    const { call } = await connect({ a: faulty('normal', { env, maxCallMs: 1000 }) });
    const pid = await call('a__pid');
    expect(await call('a__hang')).toMatchObject(MAY_HAVE_RUN);
    expect(await call('a__pid')).toEqual(pid);
    expect(lines()).toEqual(['pid', 'hang', 'cancelled', 'pid']);
  });

  test('that freezes its server gets it replaced', async () => {
    const { call } = await connect({ a: faulty('normal', { timeoutMs: 1000 }) });
    const { content: frozen } = await call('a__pid');
    expect(await call('a__freeze')).toMatchObject(MAY_HAVE_RUN);
    expect((await call('a__pid')).content).toMatch(new RegExp(`^(?!${frozen}$)\\d+$`));
    await expect.poll(() => isRunning(frozen)).toBe(false);
  });

  test('is kept alive by real progress, up to the hard limit', async () => {
    const { call } = await connect({ a: faulty('normal', { timeoutMs: 1000, maxCallMs: 2500 }) });
    const [slow, stuck, endless] = await Promise.all([
      call('a__tick', { count: 6, everyMs: 200 }),
      call('a__tick', { count: 1000, everyMs: 200, stuck: true }),
      call('a__tick', { count: 1000, everyMs: 200 }),
    ]);
    expect(slow.content).toBe('ticked');
    expect(stuck.content).toContain('did not answer within 1 s');
    expect(endless.content).toContain('did not finish within 2.5 s');
  });

  test('reports the progress that came just before its result', async () => {
    const { call } = await connect({ a: faulty() });
    const seen = [];
    await call('a__tick', { count: 3 }, { progress: ({ progress }) => seen.push(progress) });
    expect(seen).toEqual([1, 2, 3]);
  });

  test('that is cancelled rejects, and the server hears of that call alone', async () => {
    const { env, lines } = journal();
    const { call } = await connect({ a: faulty('normal', { env }) });
    const cancel = new AbortController();
    await call('a__echo', {}, { signal: cancel.signal });
    const hanging = call('a__hang', {}, { signal: cancel.signal });
    await expect.poll(lines).toContain('hang');
    cancel.abort(new Error('stop'));
    await expect(hanging).rejects.toThrow('stop');
    await call('a__pid');
    expect(lines()).toEqual(['echo', 'hang', 'cancelled', 'pid']);
  });

  test('that the server refuses is an error with no secret in it', async () => {
    const { call } = await connect({ a: faulty('normal', { env: { TOKEN: 'secret-token' } }) });
    expect(await call('a__refuse')).toEqual({
      isError: true,
      content: 'MCP error -32602: No such record for [redacted]',
    });
  });

  test('after closing is not run', async () => {
    const { tool, close } = await connect({ a: faulty() });
    const echo = await tool('a__echo');
    await close();
    expect((await echo.execute({}, context())).content).toMatch(/not run.*closed/);
  });
});

describe('a server that floods', () => {
  test.each(['floodLine', 'floodJunk'])('with %s is dropped and restarted', async (name) => {
    const { call } = await connect({ a: faulty() });
    expect((await call(`a__${name}`)).content).toMatch(/more than 10 MiB.*may have run/);
    expect((await call('a__echo', { text: 'back' })).content).toBe('back');
  });

  test('with progress times out, while another server answers', async () => {
    const { call } = await connect({ a: faulty('normal', { timeoutMs: 1000 }), b: faulty() });
    let updates = 0;
    const flooding = call('a__floodProgress', {}, { progress: () => updates++ });
    await expect.poll(() => updates).toBeGreaterThan(0);
    expect((await call('b__echo', { text: 'here' })).content).toBe('here');
    expect(await flooding).toMatchObject(MAY_HAVE_RUN);
    expect(updates).toBeLessThan(200);
  });

  test('stderr is drained', async () => {
    const { call } = await connect({ a: faulty() });
    expect((await call('a__floodStderr')).content).toBe('logged');
  });

  test('is one whose message is just over the limit, and not just under', async () => {
    const { call } = await connect({ a: faulty() });
    expect((await call('a__sized', { bytes: 10 * 2 ** 20 - 200 })).content).toMatch(/^x{20000}\n\[Cut short/);
    expect(await call('a__sized', { bytes: 10 * 2 ** 20 })).toMatchObject(MAY_HAVE_RUN);
  });
});

describe('no process is left, though it is a grandchild that ignores signals,', () => {
  test('after close', async () => {
    const { env, lines } = journal();
    const { close } = await connect({ a: faulty('wrapper', { env }) });
    expect(lines().filter(isRunning)).toHaveLength(2);
    await close();
    await expect.poll(() => lines().filter(isRunning)).toEqual([]);
  });

  test.for(['exit', 'crash', 'SIGINT', 'SIGTERM'])('after %s', async (ending) => {
    const { env, lines } = journal();
    const server = JSON.stringify(faulty('wrapper', { env }));
    const host = spawn(process.execPath, ['--import', 'tsx', fixture('host.mjs'), ending, server]);
    host.stdout.once('data', () => host.kill(ending));
    const [code, signal] = await once(host, 'exit');
    expect(signal ?? code).toBe({ exit: 0, crash: 1 }[ending] ?? ending);
    expect(lines()).toHaveLength(2);
    await expect.poll(() => lines().filter(isRunning)).toEqual([]);
  });
});
