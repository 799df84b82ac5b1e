import type { JsonObject } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { TenonError } from '../errors.ts';
import { isObject } from '../json.ts';
import type { Decision } from '../tools/approval.ts';
import { checkDecision } from '../tools/checks.ts';
import type { Entry } from '../tools/decide.ts';
import { prepareEdit } from '../tools/edits.ts';
import { recall } from '../tools/execute.ts';
import { propose, type Question, questionOf } from '../tools/question.ts';
import type { GateSession } from '../tools/session.ts';
import { storeApproval, storeDenial, storeEdit } from '../tools/stored-decisions.ts';
import { denialText, reasonOf } from '../tools/verdict.ts';
import { questionId, type WaitingCall } from './state.ts';

/** A waiting call, with its name in the store, the tool that it means now, and the gate of the agent that made it. */
export type Waiting = WaitingCall & Pick<Entry, 'key' | 'tool'> & { session: GateSession };

/**
 * Puts the decisions that a run is resumed with in its store, where the gate and every later resume find them.
 * Denials are stored first, so that they hold even if another decision is refused.
 */
export async function takeDecisions(
  waiting: readonly Waiting[],
  decisions: Readonly<Record<string, Decision>>,
): Promise<Map<Waiting, Entry>> {
  const byId = checked(decisions, waiting);
  const denied = new Set<Waiting>();
  for (const each of waiting) {
    const given = byId.get(questionId(each));
    if (given?.type === 'deny' && (await storeDenial(each.key, denialText(reasonOf(given)), each.session)))
      denied.add(each);
  }

  const entries = new Map<Waiting, Entry>();
  const writes: (() => Promise<void>)[] = [];
  for (const each of waiting) {
    const { call, key, tool, session } = each;
    const given = byId.get(questionId(each));
    const entry = { call, key, tool, earlier: each };
    const outcome = !denied.has(each) && (await recall(call, key, session));
    entries.set(each, outcome ? entry : { ...entry, given });
    if (outcome) warnIfTooLate(call.id, given, outcome.status === 'denied', session);
    if (outcome || denied.has(each)) continue;
    if (!tool) {
      const name = each.origin ? `"${each.origin.name}" of the server "${each.origin.server}"` : `"${call.name}"`;
      throw new TenonError('invalid_state', `The call ${call.id} is to ${name}, and there is no such tool now.`, {
        remedy: 'Resume with the tools that the run had, or deny the call.',
      });
    }
    if (given?.type === 'approve') writes.push(() => storeApproval(key, each, session));
    if (given?.type === 'edit') {
      const question = await edited(each, given.arguments, tool, session);
      writes.push(() => storeEdit(key, question, session));
    }
  }
  for (const write of writes) await write();
  return entries;
}

function checked(decisions: Readonly<Record<string, Decision>>, waiting: readonly Waiting[]): Map<string, Decision> {
  if (!isObject(decisions) || Symbol.iterator in decisions) {
    throw new TenonError('invalid_request', 'The decisions must be a plain object, with call ids as its keys.');
  }
  const ids = waiting.map(questionId);
  for (const [id, decision] of Object.entries(decisions)) {
    if (!ids.includes(id)) {
      throw new TenonError('invalid_request', `No call with the id ${JSON.stringify(id)} is waiting.`, {
        remedy: `Waiting: ${ids.join(', ') || 'none'}.`,
      });
    }
    checkDecision(decision, `decisions.${id}`);
  }
  return new Map(Object.entries(decisions));
}

async function edited(waiting: Waiting, typed: JsonObject, tool: Tool, session: GateSession): Promise<Question> {
  const { call, definition } = waiting;
  const before = await propose(call, tool, waiting, session);
  const edit = await prepareEdit(typed, 'args' in before ? before.args : undefined, tool, session);
  if ('fault' in edit) {
    throw new TenonError('invalid_request', `The edit of the call ${call.id} is not valid: ${edit.fault}.`);
  }
  if (!edit.isClear) {
    const message = `The schema of "${call.name}" transforms the edit, so the result needs an approval.`;
    session.emit({ type: 'warning', warning: { code: 'edit_transformed', message } });
  }
  // The person edited a call to the tool as it was then.
  return { ...questionOf({ tool, args: edit.args, isEdited: true }, edit.isClear ? 'person' : undefined), definition };
}

function warnIfTooLate(id: string, given: Decision | undefined, wasDenied: boolean, { emit }: GateSession): void {
  if (!given || given.type === 'pause' || given.type === (wasDenied ? 'deny' : 'approve')) return;
  const message = `The call ${id} was ${wasDenied ? 'denied' : 'started'} earlier, so the decision to ${given.type} it has no effect.`;
  emit({ type: 'warning', warning: { code: 'already_decided', message } });
}
