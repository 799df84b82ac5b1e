// The README's task on a lone GGUF file, offline, and then again in a second process.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { programEnv } from '../../support/commands.ts';
import { builtTenon, outsideTool } from '../../support/needs.ts';
import { scratchFolder } from '../../support/scratch.ts';

const TASK = 'Read note.txt, then write a one-line reminder about it to reminder.txt.';

const [main, model] = [builtTenon(), outsideTool('granite.gguf')];
const [cwd, folder, hub] = [scratchFolder('gguf'), scratchFolder('gguf-files'), scratchFolder('gguf-hub')];
const server = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-filesystem/dist/index.js');
const files = { command: process.execPath, args: [server, folder], include: ['read_text_file', 'write_file'] };
writeFileSync(join(cwd, 'mcp.json'), JSON.stringify({ mcpServers: { files } }));
writeFileSync(join(folder, 'note.txt'), 'The team meeting has moved to Thursday at 10:00.');

function tenon(...args: string[]) {
  const env = {
    ...programEnv(),
    HF_HOME: hub,
    HF_HUB_OFFLINE: '1',
    TENON_CACHE: join(cwd, 'cache'),
    XDG_STATE_HOME: cwd,
  };
  const result = spawnSync(process.execPath, [main, ...args], { cwd, env, encoding: 'utf8', timeout: 300_000 });
  expect(result.status, result.stderr).toBe(0);
  return result.stdout;
}

/** Does the task, and gives the usage of its first step. */
function doTask() {
  const stdout = tenon('run', '--model', model, '--mcp-config', 'mcp.json', '--allow', 'files__*', '--json', TASK);
  expect(readFileSync(join(folder, 'reminder.txt'), 'utf8')).toContain('Thursday');
  rmSync(join(folder, 'reminder.txt'));
  const events = stdout.trim().split('\n');
  return events.map((line) => JSON.parse(line)).find((event) => event.usage).usage;
}

test('the file alone does the task, and a second process finds nine tenths of its prompt on disk', () => {
  expect(doTask().cachedTokens).toBe(0);
  const { cachedTokens, promptTokens } = doTask();
  expect(cachedTokens / promptTokens).toBeGreaterThan(0.9);
  expect(readdirSync(hub)).toEqual([]);

  expect(tenon('models')).toMatch(/\(prefix cache\) +1 kept/);
  tenon('models', 'clear');
  expect(tenon('models')).not.toContain('prefix cache');
});
