import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type ApprovalRequest, messageOf, type Run, type RunOptions, type Runtime, TenonError } from '@tenon/core';
import writeFileAtomic from 'write-file-atomic';
import type { RunFlags } from '../flags/agent-flags.ts';
import { INTERRUPTED } from '../terminal/keyboard.ts';
import { printableLine } from '../terminal/printable.ts';
import { describeRequest } from './ask-approval.ts';
import { GAVE_UP, withSession } from './session.ts';

const NO_ANSWER = 2;
const PAUSED = 3;

/** Takes one run to its end or its pause, and sets the exit code. `source` is the file that it was resumed from. */
export async function runOnce(flags: RunFlags, start: (runtime: Runtime, options: RunOptions) => Run, source?: string) {
  const { pauseTo } = flags;
  const pausing: RunOptions = pauseTo === undefined ? {} : { approve: () => ({ type: 'pause' }) };
  if (pauseTo !== undefined) await checkWritable(pauseTo);

  await withSession(flags, async ({ runtime, follow }) => {
    const unasked = new Set<string>();
    const result = await follow(
      (options) => start(runtime, { ...options, ...pausing }),
      (event) => {
        if (event.type !== 'decision') return;
        if (event.record.decision === 'deny' && event.record.by === 'default') unasked.add(event.record.name);
      },
    );
    for (const name of [...unasked].map(printableLine)) {
      console.error(
        `${name} was denied, since there is no terminal to ask at. Use --allow ${name}, or --pause-to FILE.`,
      );
    }
    if (!result) {
      console.error('Cancelled.');
      process.exitCode = INTERRUPTED;
    } else if (result.status === 'paused') {
      if (pauseTo !== undefined) await save(pauseTo, result.state);
      showWaiting(result.waiting, pauseTo ?? source);
      process.exitCode = PAUSED;
    } else if (result.status !== 'done') {
      console.error(GAVE_UP[result.status]);
      process.exitCode = NO_ANSWER;
    }
  });
}

function showWaiting(waiting: readonly ApprovalRequest[], file = 'FILE'): void {
  console.error('\nPaused. These calls wait for a decision:');
  for (const request of waiting) console.error(`${printableLine(request.id)} ${describeRequest(request)}`);
  console.error('\nTo go on, with the same --model and --mcp-config:');
  console.error(`  tenon resume ${printableLine(file)} --approve ID|all, --deny ID or --edit ID JSON`);
}

/** Checked before the run, since by its pause calls may have run that only the state remembers. */
async function checkWritable(path: string): Promise<void> {
  try {
    await access(dirname(path), constants.W_OK);
    if (!path || (await stat(path).catch(() => undefined))?.isDirectory()) throw new Error('it does not name a file');
  } catch (cause) {
    throw cannotSave(path, cause);
  }
}

async function save(path: string, state: object): Promise<void> {
  await writeFileAtomic(path, `${JSON.stringify(state, null, 2)}\n`, { mode: 0o600 }).catch((cause: unknown) => {
    throw cannotSave(path, cause);
  });
}

function cannotSave(path: string, cause: unknown): TenonError {
  const remedy = 'Give --pause-to a file in a folder that you can write to.';
  return new TenonError('write_failed', `Cannot save the run to ${path}: ${messageOf(cause)}.`, { remedy, cause });
}
