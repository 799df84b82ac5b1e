// Drives `tenon chat` and `tenon run` in a real pseudo-terminal, with a scripted model and the reference MCP servers.
import { match, ok, strictEqual } from 'node:assert';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll, test } from 'vitest';
import { builtTenon } from '../../support/needs.ts';
import { PseudoTerminal } from '../../support/pseudo-terminal.ts';
import { scratchFolder } from '../../support/scratch.ts';

const [CTRL_C, CTRL_D, CTRL_U, UP] = ['\x03', '\x04', '\x15', '\x1b[A'];
const [PROMPT, QUESTION] = ['you: ', 'lways in this run: '];

builtTenon();
const folder = scratchFolder('terminal');
const config = join(folder, 'mcp.json');
const reference = (name: string, argument: string, include: string[]) => ({
  command: process.execPath,
  args: [createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`), argument],
  include,
});
const files = reference('filesystem', folder, ['write_file']);
const all = reference('everything', 'stdio', ['get-env', 'trigger-elicitation-request', 'trigger-long-*']);
const inputs = [{ id: 'key', description: 'Your key', password: true }];
writeFileSync(config, JSON.stringify({ inputs, servers: { files, all: { ...all, env: { KEY: `\${input:key}` } } } }));

async function tenon(...args: string[]): Promise<PseudoTerminal> {
  const model = ['--plugin', 'packages/cli/test/fixtures/agent-model.ts', '--reasoning-parser', 'qwen3'];
  const flags = [...model, '--mcp-config', config, '--allow', 'all__*'];
  const terminal = new PseudoTerminal(['--import', 'tsx', 'bin/tenon.js', ...args, ...flags]);
  await terminal.answer('Your key: ', 'open-sesame\r');
  return terminal;
}

const write = (path: string, content = 'text') => [['files__write_file', { path, content }]];
const contentOf = (name: string) =>
  existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : undefined;

const chat = await tenon('chat');
afterAll(() => chat.close());
const play = (...replies: unknown[]) => chat.answer(PROMPT, `${JSON.stringify(replies)}\r`);

test('a secret input is not echoed, and reaches its server', async () => {
  await play([['all__get-env', {}]]);
  ok(!chat.raw.includes('open-sesame'));
  await chat.see('"KEY": "open-sesame"');
});

test('reasoning is dimmed, and the answer is not', async () => {
  await play('<think>~</think>Plain.');
  await chat.see('~\r\nPlain.');
  ok(chat.raw.includes('\x1b[2m~\x1b[22m\r\nPlain.'));
});

test('a question shows all of the arguments, escaped, and Enter alone does not approve', async () => {
  const content = `${'long '.repeat(100)}\x1b]0;title\x07end`;
  await play(write('a.txt', content));
  await chat.see('Approval needed');
  ok((await chat.answer(QUESTION, '\r')).includes(JSON.stringify(content)));
  strictEqual(contentOf('a.txt'), undefined);
  await chat.answer(QUESTION, 'y\r');
  await chat.see('Results: Successfully wrote');
  strictEqual(contentOf('a.txt'), content);
  ok(!chat.raw.includes('\x1b]0;'));
});

test('keys that were typed before a question do not answer it', async () => {
  await play([['all__trigger-long-running-operation', { duration: 1, steps: 1 }]], write('ahead.txt'));
  await chat.answer('running all__trigger', 'y\ry');
  await chat.answer(QUESTION, '\r');
  await chat.answer(QUESTION, 'n\r');
  await chat.answer('(optional): ', '\r');
  await chat.see('Results: ');
  strictEqual(contentOf('ahead.txt'), undefined);
});

test('a denial gives its reason to the model', async () => {
  await play(write('b.txt'));
  await chat.answer(QUESTION, 'n\r');
  await chat.answer('(optional): ', 'Not now\r');
  match(await chat.see('Results: ').then(() => chat.see('\n')), /denied.*Not now/);
  strictEqual(contentOf('b.txt'), undefined);
});

test('an edit is asked for again until it is valid, and is what runs', async () => {
  await play(write('c.txt'));
  await chat.answer(QUESTION, 'e\r');
  await chat.answer('"content":"text"}', `${CTRL_U}{"path": "c.txt"}\r`);
  await chat.see("required property 'content'");
  await chat.answer('Arguments: ', `${CTRL_U}{"path": "c.txt", "content": "edited"}\r`);
  await chat.see('Results: The user changed the arguments');
  strictEqual(contentOf('c.txt'), 'edited');
});

test('"always" covers the rest of the run', async () => {
  await play(write('d.txt'), write('e.txt'));
  await chat.answer(QUESTION, 'a\r');
  await chat.see('allowed earlier in this run');
  await chat.see('Results: ');
  strictEqual(contentOf('e.txt'), 'text');
});

test("a server's form is filled in field by field", async () => {
  await play([['all__trigger-elicitation-request', {}]]);
  await chat.see('The MCP server "all" asks');
  await chat.answer('[c]ancel: ', 'y\r');
  await chat.answer('): ', '\r');
  await chat.see('It is required.');
  await chat.answer('): ', 'Tester\r');
  await chat.answer('yes or no; optional): ', 'y\r');
  for (let field = 0; field < 11; field++) await chat.answer('): ', '\r');
  await chat.see('Results: ');
  await chat.see('"name": "Tester"');
  await chat.see('"check": true');
});

test('Ctrl-C cancels a reply, a question or a call, and only the call is remembered', async () => {
  await chat.answer(PROMPT, '/clear\r');
  await play({ stall: 'On and on' });
  await chat.see('reading');
  await chat.answer('On and on', CTRL_C);
  await chat.see('Cancelled.');
  await play(write('f.txt'));
  await chat.answer(QUESTION, CTRL_C);
  await chat.see('Cancelled.');
  await play([['all__trigger-long-running-operation', { duration: 600, steps: 6000 }]]);
  await chat.answer('1 of 6000', CTRL_C);
  await chat.see('Cancelled.');
  await chat.answer(PROMPT, 'Still there?\r');
  await chat.see('Turns: 2. Results: 1. You said: Still there?');
  strictEqual(contentOf('f.txt'), undefined);
});

test('the up arrow recalls a line, a paste is one message, and Ctrl-C clears a line', async () => {
  await chat.answer(PROMPT, `${UP}\r`);
  await chat.see('You said: Still there?');
  await chat.answer(PROMPT, 'one\rtwo\r');
  await chat.see('You said: one\r\ntwo');
  await chat.answer(PROMPT, `discarded${CTRL_C}kept\r`);
  await chat.see('You said: kept');
});

test('Ctrl-D leaves', async () => {
  await chat.answer(PROMPT, CTRL_D);
  strictEqual(await chat.exitCode(), 0);
});

test('Ctrl-C at the question of tenon run exits 130, with nothing written', async () => {
  const run = await tenon('run', JSON.stringify([write('g.txt')]));
  await run.answer(QUESTION, CTRL_C);
  strictEqual(await run.exitCode(), 130);
  strictEqual(contentOf('g.txt'), undefined);
});
