import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onExit } from 'signal-exit';
import { programEnv } from './commands.ts';
import { builtTenon } from './needs.ts';

export interface TenonServer {
  /** Its address, less `/v1`. */
  origin: string;
  /** Asks it to drain, and resolves to its exit code. */
  stop(): Promise<number | null>;
}

/** Starts the built `tenon serve` on a free port of loopback, and resolves once it listens. */
export async function startTenonServe(args: readonly string[]): Promise<TenonServer> {
  const child = spawn(process.execPath, [builtTenon(), 'serve', ...args, '--port', '0'], {
    env: programEnv(),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onExit(() => void child.kill());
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
