import { execFile } from 'node:child_process';
import { ROOT } from './needs.ts';

/** For a program that a check starts. Without the tests' `NODE_OPTIONS`, it uses Tenon's build, as a user's would. */
export function programEnv(): NodeJS.ProcessEnv {
  return { ...process.env, NODE_OPTIONS: undefined, ONNXRUNTIME_NODE_INSTALL: 'skip', ORT_DISABLE_TELEMETRY: '1' };
}

/** Runs a program, and resolves to its output. A failure quotes all that it printed. */
export function run(
  program: string,
  args: readonly string[],
  cwd = ROOT,
  input = '',
): Promise<{ stdout: string; stderr: string }> {
  return new Promise((resolve, reject) => {
    const child = execFile(
      program,
      args,
      { cwd, env: programEnv(), timeout: 600_000, maxBuffer: 2 ** 29 },
      (error, stdout, stderr) =>
        error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve({ stdout, stderr }),
    );
    // A program that fails before it reads its input is reported by its own words.
    child.stdin?.on('error', () => {}).end(input || undefined);
  });
}
