import type { ApprovalRequest, Run, RunOptions } from '@tenon/core';
import type { RunFlags } from '../flags/agent-flags.ts';
import { INTERRUPTED } from '../terminal/keyboard.ts';
import { printableLine } from '../terminal/printable.ts';
import { describeRequest } from './ask-approval.ts';
import { checkPauseFile, savePausedRun } from './pause-file.ts';
import { GAVE_UP, type TerminalAgent, withAgent } from './terminal-agent.ts';

const NO_ANSWER = 2;
const PAUSED = 3;
/** After these warnings a call is no longer what its file holds, and an approval of the file's does not run it. */
const OUTDATES_FILE = ['tool_changed', 'edit_transformed'];

/** Takes one run to its end or its pause, and sets the exit code. `source` is the file that it was resumed from. */
export async function runOnce(
  flags: RunFlags,
  start: (agent: TerminalAgent, options: RunOptions) => Run,
  source?: string,
) {
  const { pauseTo } = flags;
  const pausing: RunOptions = pauseTo === undefined ? {} : { approve: () => ({ type: 'pause' }) };
  if (pauseTo !== undefined) await checkPauseFile(pauseTo);

  await withAgent(flags, async (agent) => {
    const unasked = new Set<string>();
    let isOutdated = false;
    const result = await agent.follow(
      (options) => start(agent, { ...options, ...pausing }),
      (outer) => {
        let event = outer;
        while (event.type === 'sub-agent') event = event.event;
        isOutdated ||= event.type === 'warning' && OUTDATES_FILE.includes(event.warning.code);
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
      const file = pauseTo === undefined ? source : await savePausedRun(pauseTo, result.state);
      showWaiting(result.waiting, file ?? `--session ${flags.session}`);
      if (isOutdated && pauseTo === undefined && flags.session === undefined) {
        console.error('To approve a call as it is shown here, first resume with --pause-to, which saves it so.');
      }
      process.exitCode = PAUSED;
    } else if (result.status !== 'done') {
      console.error(GAVE_UP[result.status]);
      process.exitCode = NO_ANSWER;
    }
  });
}

function showWaiting(waiting: readonly ApprovalRequest[], from: string): void {
  console.error('\nPaused. These calls wait for a decision:');
  for (const request of waiting) console.error(`${printableLine(request.id)} ${describeRequest(request)}`);
  console.error('\nTo go on, with the same --model and --mcp-config:');
  console.error(`  tenon resume ${printableLine(from)} --approve ID|all, --deny ID or --edit ID JSON`);
}
