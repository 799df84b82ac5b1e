import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { faulty, isRunning, journal, scratch } from '../../mcp-bridge/test/helpers.ts';
import { startTenon, tenon } from './tenon.ts';

const MODEL = ['--plugin', fileURLToPath(new URL('fixtures/agent-model.ts', import.meta.url))];
const script = (...replies) => JSON.stringify(replies);
const echo = (text) => ['a__echo', { text }];

/** A folder with an MCP config, and the means to run a command there. */
function project(mode = 'normal') {
  const cwd = scratch();
  const { env, lines } = journal();
  const a = faulty(mode, { env: { ...env, TOKEN: 'secret-token' }, include: ['echo', 'pid', 'hang'] });
  writeFileSync(join(cwd, 'mcp.json'), JSON.stringify({ mcpServers: { a } }));
  const options = { cwd, env: { XDG_STATE_HOME: cwd } };
  const whole = ([command, ...args]) => [command, ...MODEL, '--mcp-config', 'mcp.json', ...args];
  return {
    cwd,
    lines,
    run: (args, input = '') => tenon(whole(args), { ...options, input }),
    start: (args) => startTenon(whole(args), options),
    waitingIn: (file) => JSON.parse(readFileSync(join(cwd, file), 'utf8')).pending.map(({ call }) => call.id),
  };
}

describe('tenon run', () => {
  test('--trace writes each step to a file', async () => {
    const { run, cwd } = project();
    const { code } = await run(['run', '--allow', 'echo', '--trace', 'trace.jsonl', script([echo('hi')])]);
    const lines = readFileSync(join(cwd, 'trace.jsonl'), 'utf8').trimEnd().split('\n');
    expect(lines.map((line) => JSON.parse(line).type).join(' ')).toBe('run reply decision result reply end');
    expect(code).toBe(0);
  });

  test('runs what --allow names, denies the rest, and keeps control characters off the terminal', async () => {
    const { run, lines } = project();
    const prompt = script([echo('\x1b[2J\u202ehi')], [['a__pid', {}]]);
    const { stdout, stderr, code } = await run(['run', '--allow', 'ec*', '--allow', 'typo', prompt]);
    expect(stdout).toMatch(/^Results: \\u\{1b\}\[2J\\u\{202e\}hi \| The call was denied.*nobody to ask\.\n$/);
    expect(stderr).toMatch(/--allow typo matches no tool.*> a__echo.*allowed by a rule.*--allow a__pid/s);
    expect([...stderr].filter((character) => '\x1b\u202e'.includes(character))).toEqual([]);
    expect([code, lines()]).toEqual([0, ['echo']]);
  });

  test('--json writes every event, and a run with no answer exits 2', async () => {
    const args = ['run', '--json', '--allow', 'a__echo', '--max-steps', '1', '-'];
    const { stdout, stderr, code } = await project().run(args, script([echo('a\u2028b')]));
    const events = stdout.trim().split('\n').map(JSON.parse);
    expect(events.find(({ type }) => type === 'tool-result')).toMatchObject({ status: 'ok', content: 'a\u2028b' });
    expect(events.at(-1)).toMatchObject({ type: 'done', result: { status: 'step-limit' } });
    expect([code, stderr]).toEqual([2, expect.stringContaining('--max-steps')]);
  });

  test('SIGINT cancels the running call, and leaves no process', async () => {
    const { start, lines } = project('wrapper');
    const child = start(['run', '--allow', '*', script([['a__hang', {}]])]);
    await expect.poll(lines).toContain('hang');
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([130, null]);
    expect(lines().slice(2)).toEqual(['hang', 'cancelled']);
    await expect.poll(() => lines().slice(0, 2).filter(isRunning)).toEqual([]);
  });

  test('a --pause-to that names some other file is refused before anything runs', async () => {
    const { run, lines } = project();
    const { stderr, code } = await run(['run', '--allow', '*', '--pause-to', 'mcp.json', script([echo('a')])]);
    expect([code, stderr, lines()]).toEqual([1, expect.stringContaining('is not a paused run'), []]);
  });
});

describe('tenon resume', () => {
  test('approves, edits and denies in another process, and two at once run each call once', async () => {
    const { run, lines, waitingIn, cwd } = project();
    const prompt = script([['a__pid', {}]], [echo('x'.repeat(500)), echo('two'), echo('three')]);
    const paused = await run(['run', '--parallel-tool-calls', '--allow', 'pid', '--pause-to', 'run.json', prompt]);
    const [first, second, third] = waitingIn('run.json');
    expect(paused.code).toBe(3);
    expect(paused.stderr).toContain(`${first} a__echo {\n  "text": "${'x'.repeat(500)}"\n}`);
    expect(readFileSync(join(cwd, 'run.json'), 'utf8')).not.toContain('secret-token');

    const decisions = ['--approve', 'all', '--edit', second, '{"text": "edited"}', '--deny', third, '--reason', 'No.'];
    const both = await Promise.all([1, 2].map(() => run(['resume', 'run.json', ...decisions])));
    expect(both.map(({ code }) => code)).toEqual([0, 0]);
    expect(both.map(({ stdout }) => stdout).join()).toMatch(/x{500}/);
    expect(both.map(({ stdout }) => stdout).join()).toMatch(
      /changed the arguments.*edited \| The call was denied.*No\./s,
    );
    expect(lines()).toEqual(['pid', 'echo', 'echo']);
  });

  test('refuses an unknown id, and reports a call that was killed half way as outcome unknown', async () => {
    const { run, start, lines, waitingIn, cwd } = project();
    await run(['run', '--pause-to', 'run.json', script([['a__hang', {}]], [echo('next')])]);
    const mistyped = await run(['resume', 'run.json', '--approve', 'nope']);
    expect([mistyped.code, mistyped.stderr]).toEqual([1, expect.stringContaining(`Waiting: ${waitingIn('run.json')}`)]);

    const child = start(['resume', 'run.json', '--approve', 'all']);
    await expect.poll(lines).toContain('hang');
    child.kill('SIGKILL');
    await once(child, 'exit');
    const again = await run(['resume', 'run.json', '--approve', 'all', '--pause-to', 'next.json']);
    expect([again.code, again.stderr, lines()]).toEqual([3, expect.stringContaining('Outcome unknown'), ['hang']]);
    expect(existsSync(join(cwd, 'next.json'))).toBe(true);
  }, 120_000);
});

describe('--session', () => {
  test('goes on across commands, and tenon sessions lists, shows and removes it', async () => {
    const { run, cwd } = project();
    const sessions = (...args) => tenon(['sessions', ...args], { env: { XDG_STATE_HOME: cwd } });
    await run(['run', '--session', '../Work', 'one\x1b']);
    expect((await run(['chat', '--session', '../Work'], 'two\n')).stdout).toContain('Turns: 2');
    const [listed, shown] = await Promise.all([sessions(), sessions('show', '../Work')]);
    expect(listed.stdout).toMatch(/^\S+Z {2}\.\.\/Work\n$/);
    expect(shown.stdout).toMatch(/^user: one\\u\{1b\}\nassistant: Turns: 1.*\nuser: two\nassistant: Turns: 2.*\n$/);
    const removed = await sessions('remove', 'nope', '../Work');
    expect([removed.code, removed.stderr]).toEqual([1, expect.stringMatching(/Removed.*no session "nope"/s)]);
  });

  test('a resume that is killed in a call does not repeat it, and an old file approves no later call', async () => {
    const { run, start, lines } = project();
    await run(['run', '--session', 'a', '--pause-to', 'run.json', script([['a__hang', {}]], [echo('next')])]);
    const child = start(['resume', 'run.json', '--approve', 'all']);
    await expect.poll(lines).toContain('hang');
    child.kill('SIGKILL');
    await once(child, 'exit');
    const again = await run(['resume', '--session', 'a', '--approve', 'all', '--pause-to', 'next.json']);
    expect([again.code, again.stderr]).toEqual([3, expect.stringContaining('Outcome unknown')]);
    const stale = await run(['resume', 'run.json', '--approve', 'all']);
    expect([stale.code, stale.stderr, lines()]).toEqual([1, expect.stringContaining('has gone on'), ['hang']]);
  }, 120_000);
});

test('tenon chat takes a turn for each line of a pipe, and remembers until /clear', async () => {
  const { stdout, code } = await project().run(['chat'], 'one\r\n\ntwo\n/clear\nthree\n/exit\nfour\n');
  expect(stdout.match(/Turns: \d|said: \w+/g).join()).toBe(
    'Turns: 1,said: one,Turns: 2,said: two,Turns: 1,said: three',
  );
  expect(code).toBe(0);
});

test('tenon tools lists the tools of a config, with what each adds to the prompt', async () => {
  const { tools, tokens } = JSON.parse((await project().run(['tools', '--json'])).stdout);
  expect(tools.map(({ name }) => name)).toEqual(['a__echo', 'a__pid', 'a__hang']);
  // The scripted model has a token for each byte, and "echo" is one longer than "pid".
  expect(tools[0].tokens - tools[1].tokens).toBe(1);
  expect(tokens).toBeGreaterThan(tools.reduce((sum, tool) => sum + tool.tokens, 0));
});
