import { type Decision, type RunState, readRunState, TenonError } from '@tenon/core';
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
    .description('go on with a run that --pause-to saved; no finished call runs again')
    .usage('<file> [options]')
    .argument('<file>', 'the saved run')
    .option('--approve <id|all>', 'run a waiting call; "all" is every one with no other decision', repeated)
    .option('--deny <id|all>', 'refuse a waiting call, for good', repeated)
    .option('--reason <text>', 'what the model is told of a denial')
    .option('--edit <id json...>', 'run a waiting call with these arguments in place of its own');
  return addRunFlags(command).action(async (file: string, flags: ResumeFlags) => {
    const state = readRunState(await readJson(file));
    const decisions = decisionsOf(flags, state);
    await runOnce(flags, (runtime, options) => runtime.resume(state, decisions, options), file);
  });
}

/** Checked before the model loads, so that a mistyped id costs no wait. */
function decisionsOf({ approve = [], deny = [], reason, edit = [] }: ResumeFlags, state: RunState) {
  const waiting = state.pending.flatMap(({ status, call }) => (status === 'waiting' ? call.id : []));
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
