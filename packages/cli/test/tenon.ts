import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import { fileURLToPath, pathToFileURL } from 'node:url';

const main = fileURLToPath(new URL('../src/main.ts', import.meta.url));
const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;

/** What makes Node run the command from its sources. */
export const NODE_ARGS = ['--import', tsx, main];

/** Starts the command from its sources. */
export function startTenon(args, { env = {}, cwd = undefined } = {}) {
  return spawn(process.execPath, [...NODE_ARGS, ...args], { cwd, env: { ...process.env, ...env } });
}

/** Runs the command to its end. */
export async function tenon(args, { input = '', ...options } = {}) {
  const child = startTenon(args, options);
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, code };
}
