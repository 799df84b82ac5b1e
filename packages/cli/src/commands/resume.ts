import { type Decision, fileSessions, readSession, TenonError } from '@tenon/core';
import { readRunState, waitingIds } from '@tenon/core/internal';
import { Command } from 'commander';
import { parseArguments } from '../agent/ask-approval.ts';
import { runOnce } from '../agent/run-once.ts';
import { readJson } from '../files.ts';
import { addRunFlags, type RunFlags } from '../flags/agent-flags.ts';
import { repeated } from '../flags/values.ts';

interface ResumeFlags extends RunFlags {
  approve?: string[];
  deny?: string[];
  reason?: string;
  edit?: string[];
}

export function resumeCommand(): Command {
  const command = new Command('resume')
    .description("go on with a run that --pause-to saved, or a session's; no finished call runs again")
    .usage('<file> | --session <name> [options]')
    .argument('[file]', 'the saved run')
    .option('--approve <id|all>', 'run a waiting call; "all" is every one with no other decision', repeated)
    .option('--deny <id|all>', 'refuse a waiting call, for good', repeated)
    .option('--reason <text>', 'what the model is told of a denial')
    .option('--edit <id json...>', 'run a waiting call with these arguments in place of its own');
  return addRunFlags(command).action(async (file: string | undefined, flags: ResumeFlags) => {
    const state = file === undefined ? undefined : readRunState(await readJson(file));
    const name = state ? state.session : flags.session;
    if (flags.session !== undefined && flags.session !== name) {
      throw new TenonError('invalid_request', `${file} is not a run of the session "${flags.session}".`);
    }
    if (name !== undefined) return resumeSession({ ...flags, session: name }, state && waitingIds(state));
    if (!state) throw new TenonError('invalid_request', 'Give the file of a paused run, or --session NAME.');
    const decisions = decisionsOf(flags, waitingIds(state));
    await runOnce(flags, ({ runtime }, options) => runtime.resume(state, decisions, options), file);
  });
}

/** With a file, `all` means only the calls that it `shows`, whatever the session has come to wait for since. */
async function resumeSession(flags: ResumeFlags & { session: string }, shows: string[] | undefined): Promise<void> {
  const { status, waiting } = await readSession(fileSessions(), flags.session);
  const ids = waiting.map(({ id }) => id);
  if (status === 'idle' || (shows && !shows.some((id) => ids.includes(id)))) {
    const fault = status === 'idle' ? 'has no run to go on with' : 'has gone on since that file was saved';
    throw new TenonError('invalid_state', `The session "${flags.session}" ${fault}.`, {
      remedy: 'See `tenon sessions show NAME`.',
    });
  }
  const decisions = decisionsOf(flags, shows?.filter((id) => ids.includes(id)) ?? ids);
  await runOnce(flags, ({ session }, options) => session.resume(decisions, options));
}

/** Checked before the model loads, so that a mistyped id costs no wait. */
function decisionsOf({ approve = [], deny = [], reason, edit = [] }: ResumeFlags, waiting: string[]) {
  const decisions = new Map<string, Decision>();
  const refuse = (message: string) =>
    new TenonError('invalid_request', message, { remedy: `Waiting: ${waiting.join(', ') || 'none'}.` });
  function decide(id: string, decision: Decision): void {
    if (id !== 'all' && !waiting.includes(id)) throw refuse(`No call with the id "${id}" is waiting.`);
    if (decisions.has(id)) throw refuse(`There is more than one decision for "${id}".`);
    decisions.set(id, decision);
  }

  for (const id of new Set(approve)) decide(id, { type: 'approve' });
  for (const id of new Set(deny)) decide(id, { type: 'deny', reason });
  for (let index = 0; index < edit.length; index += 2) {
    const [id, json] = edit.slice(index);
    if (!id || id === 'all' || !json) throw refuse('--edit takes the id of one call, and then its arguments as JSON.');
    decide(id, { type: 'edit', arguments: parseArguments(json) });
  }
  return Object.fromEntries(
    waiting.flatMap((id) => {
      const decision = decisions.get(id) ?? decisions.get('all');
      return decision ? [[id, decision] as const] : [];
    }),
  );
}
