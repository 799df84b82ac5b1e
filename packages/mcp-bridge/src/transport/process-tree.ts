import { type ChildProcessWithoutNullStreams, spawnSync } from 'node:child_process';
import spawn from 'cross-spawn';
import { onExit } from 'signal-exit';
import type { StdioEndpoint } from '../config/settings.ts';

const GRACE_MS = 1000;
const HAS_GROUPS = process.platform !== 'win32';

/** A server's process, with all that it starts. */
export interface ProcessTree {
  child: ChildProcessWithoutNullStreams;
  /** Ends stdin, then asks, then kills. Resolves when the child has gone. */
  end(): Promise<void>;
}

/**
 * Starts a server in a process group of its own. Wrappers such as npx leave the real server as a grandchild, which
 * only a signal to the group reaches; and Ctrl-C at the terminal stays the host's to interpret.
 */
export function startProcessTree({ command, args, env, cwd }: StdioEndpoint): ProcessTree {
  const options = { env, cwd, stdio: 'pipe', detached: HAS_GROUPS, windowsHide: true } as const;
  const child = spawn(command, args, options) as ChildProcessWithoutNullStreams;

  function signal(name: NodeJS.Signals): void {
    if (child.pid === undefined) return;
    try {
      if (HAS_GROUPS) process.kill(-child.pid, name);
      else if (child.exitCode === null)
        spawnSync('taskkill', ['/pid', `${child.pid}`, '/t', '/f'], { windowsHide: true });
    } catch {
      // The whole group has gone already.
    }
  }

  const forget = onExit(() => signal('SIGKILL'));
  let timers: NodeJS.Timeout[] | undefined;
  const gone = new Promise((resolve) => child.once('exit', resolve).on('error', resolve)).then(() => {
    timers?.forEach(clearTimeout);
    timers = [];
    signal('SIGKILL');
    forget();
  });

  return {
    child,
    end() {
      child.stdin.end();
      timers ??= [setTimeout(signal, GRACE_MS, 'SIGTERM'), setTimeout(signal, 2 * GRACE_MS, 'SIGKILL')];
      return gone;
    },
  };
}
