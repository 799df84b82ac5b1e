// The README's task with the real model and the reference MCP server, through a pause, a denial and a resume.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { programEnv } from '../../support/commands.ts';
import { builtTenon } from '../../support/needs.ts';
import { scratchFolder } from '../../support/scratch.ts';

const TASK = 'Read note.txt, then write a one-line reminder about it to reminder.txt.';

const main = builtTenon();
const [cwd, folder] = [scratchFolder('pause'), scratchFolder('pause-files')];
const server = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-filesystem/dist/index.js');
const files = { command: process.execPath, args: [server, folder], include: ['read_text_file', 'write_file'] };
writeFileSync(join(cwd, 'mcp.json'), JSON.stringify({ mcpServers: { files } }));
writeFileSync(join(folder, 'note.txt'), 'The team meeting has moved to Thursday at 10:00.');
const reminder = join(folder, 'reminder.txt');

/** Runs the command with the call store of this name. */
function tenon(store: string, ...args: string[]) {
  const env = { ...programEnv(), XDG_STATE_HOME: join(cwd, store) };
  const flags = ['--mcp-config', 'mcp.json', '--allow', 'read_text_file', '--max-steps', '3'];
  return spawnSync(process.execPath, [main, ...args, ...flags], { cwd, env, encoding: 'utf8', timeout: 300_000 });
}

test('the write waits, its denial outlasts an approval of all, and approval alone runs it as shown', () => {
  const paused = tenon('denied', 'run', '--pause-to', 'run.json', TASK);
  expect(paused.stderr).toMatch(/read_text_file.*allowed by a rule.*Paused.*files__write_file/s);
  expect(paused.status).toBe(3);
  const [{ call, shown }] = JSON.parse(readFileSync(join(cwd, 'run.json'), 'utf8')).pending;

  const denied = tenon('denied', 'resume', 'run.json', '--deny', call.id, '--reason', 'Not today.');
  expect(denied.stderr).toContain('The call was denied and did not run. Not today.');
  expect(tenon('denied', 'resume', 'run.json', '--approve', 'all').stderr).toMatch(/denied earlier.*Not today/s);
  expect(existsSync(reminder)).toBe(false);

  const approved = tenon('approved', 'resume', 'run.json', '--approve', 'all');
  expect([approved.status, readFileSync(reminder, 'utf8')]).toEqual([0, shown.content]);
  expect(shown.content).toContain('Thursday');
});
