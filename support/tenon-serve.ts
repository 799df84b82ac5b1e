import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT } from './commands.ts';

export interface TenonServer {
  /** Its address, less `/v1`. */
  origin: string;
  /** Asks it to drain, and resolves to its exit code. */
  stop(): Promise<number | null>;
}

/** Starts the built `tenon serve` on a free port of loopback, and resolves once it listens. */
export async function startTenonServe(args: readonly string[]): Promise<TenonServer> {
  const main = join(ROOT, 'packages', 'cli', 'dist', 'main.js');
  const child = spawn(process.execPath, [main, 'serve', ...args, '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => child.kill());
  const exited = once(child, 'exit');
  for await (const line of createInterface(child.stdout)) {
    const origin = /http:\S+(?=\/v1$)/.exec(line)?.[0];
    if (!origin) continue;
    const stop = async () => {
      child.kill();
      await exited;
      return child.exitCode;
    };
    return { origin, stop };
  }
  throw new Error('tenon serve ended before it listened.');
}
