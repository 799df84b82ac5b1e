import { execFile } from 'node:child_process';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');

/** Runs a program, and resolves to its output. A failure quotes all that it printed. */
export function run(
  program: string,
  args: readonly string[],
  cwd = ROOT,
  input = '',
): Promise<{ stdout: string; stderr: string }> {
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip', ORT_DISABLE_TELEMETRY: '1' };
  return new Promise((resolve, reject) => {
    const child = execFile(
      program,
      args,
      { cwd, env, timeout: 600_000, maxBuffer: 2 ** 26 },
      (error, stdout, stderr) =>
        error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve({ stdout, stderr }),
    );
    child.stdin?.end(input || undefined);
  });
}
