import type { JsonObject, ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { messageOf } from '../errors.ts';
import type { ApprovalRequest, ApprovalRule, Decision } from './approval.ts';
import { callSignature, definitionDigest, faultIn, readArguments } from './catalogue.ts';
import type { AuditRecord } from './hooks.ts';
import { firstRule } from './rules.ts';
import { describeCall, type GateSession, hookTimeout } from './session.ts';
import { withinTime } from './within-time.ts';

/** What is to become of a call. */
export type Verdict = { by: AuditRecord['by'] } & (
  | { decision: 'allow' | 'edit' | 'pause'; tool: Tool; args: JsonObject }
  | { decision: 'deny' | 'invalid' | 'withdrawn'; reason: string }
);

/** What a pause left of a call: a person's answer, or `unanswered` for a question that is still open. */
export type Given = Decision | { type: 'unanswered' };

/** Known tool, valid arguments, rules, and then a person, whose answer may have been given already. */
export async function decide(call: ToolCall, given: Given | undefined, session: GateSession): Promise<Verdict> {
  const verdict = await judge(call, given, session).catch((error: unknown): Verdict => {
    if (session.signal.aborted) return { decision: 'withdrawn', by: 'default', reason: 'The run was cancelled.' };
    return { decision: 'deny', by: 'hook', reason: `The approval check failed: ${messageOf(error)}.` };
  });
  return record(call, verdict, session);
}

/** Tells the audit hooks and the readers of a verdict. A call that cannot be put on record does not run. */
export async function record(call: ToolCall, verdict: Verdict, session: GateSession): Promise<Verdict> {
  const entry: AuditRecord = {
    time: new Date().toISOString(),
    runId: session.runId,
    callId: call.id,
    name: call.name,
    arguments: call.arguments,
    decision: verdict.decision,
    by: verdict.by,
    ...('reason' in verdict && { reason: verdict.reason }),
    ...(verdict.decision === 'edit' && { editedArguments: verdict.args }),
  };
  // A cancelled run is recorded too, so the run's signal does not end these.
  const audits = session.hooks.map((hooks) =>
    withinTime(() => hooks.audit?.(structuredClone(entry)), hookTimeout(session), new AbortController().signal),
  );
  const failure = (await Promise.allSettled(audits)).find((audit) => audit.status === 'rejected');
  if (failure && (verdict.decision === 'allow' || verdict.decision === 'edit')) {
    return record(
      call,
      { decision: 'deny', by: 'hook', reason: `The audit failed: ${messageOf(failure.reason)}.` },
      session,
    );
  }
  session.emit({ type: 'decision', record: structuredClone(entry) });
  return verdict;
}

async function judge(call: ToolCall, given: Given | undefined, session: GateSession): Promise<Verdict> {
  if (given?.type === 'deny') return deniedByPerson(given.reason);
  const tool = session.tools.find(({ name }) => name === call.name);
  if (!tool) {
    const names = session.tools.map(({ name }) => name).join(', ') || 'none';
    return invalid(`There is no tool named ${JSON.stringify(call.name)}. The tools are: ${names}.`);
  }
  const read = await validArguments(call.arguments, tool, session);
  if ('fault' in read) return invalid(`The arguments are not valid: ${read.fault}. Correct them and call again.`);

  const { args } = read;
  const request = describeCall(call, args, tool, session.runId);
  const rule = await firstRule(request, session);
  if (rule?.action === 'deny') return deniedByRule(rule);
  if (given && given.type !== 'unanswered') return follow(given, call, args, tool, session);

  const isSafeToRepeat = tool.annotations?.readOnly || tool.annotations?.idempotent;
  const mayHaveRun = !isSafeToRepeat && session.memory.uncertainCalls.includes(callSignature(call));
  if (!mayHaveRun) {
    const allow = (by: Verdict['by']): Verdict => ({ decision: 'allow', by, tool, args });
    // Whatever sent a call to a person may be missing from the options that its run is resumed with.
    if (!given && rule?.action === 'allow') return allow('rule');
    if (!given && !rule && !tool.needsApproval) return allow('default');
    if (session.memory.approvedTools.includes(definitionDigest(tool))) return allow('earlier-approval');
  }
  if (!session.approve) {
    const need = mayHaveRun ? 'The same call may have run already, so it needs approval' : 'It needs approval';
    return { decision: 'deny', by: 'default', reason: `${need}, and there is nobody to ask.` };
  }
  return follow(await ask(request, session), call, args, tool, session);
}

function ask(request: ApprovalRequest, session: GateSession): Promise<Decision> {
  const { approve } = session;
  const announceAndAsk = (copy: ApprovalRequest, signal: AbortSignal) => {
    // The question is listed by now, so a reader can answer it from this event.
    session.emit({ type: 'approval-request', request: structuredClone(request) });
    return typeof approve === 'function' ? approve(copy, signal) : new Promise<never>(() => {});
  };
  const work = (signal: AbortSignal) => session.waiting.ask(request, announceAndAsk, signal);
  return withinTime(work, session.approvalTimeoutMs, session.signal);
}

async function follow(decision: Decision, call: ToolCall, args: JsonObject, tool: Tool, session: GateSession) {
  const byPerson = (verdict: 'allow' | 'edit' | 'pause', final = args): Verdict => ({
    decision: verdict,
    by: 'person',
    tool,
    args: final,
  });
  switch (decision?.type) {
    case 'approve':
      if (decision.scope === 'run') session.memory.approvedTools.push(definitionDigest(tool));
      return byPerson('allow');
    case 'pause':
      return byPerson('pause');
    case 'deny':
      return deniedByPerson(decision.reason);
    case 'edit': {
      const edited = await validArguments(JSON.stringify(decision.arguments ?? null), tool, session);
      if ('fault' in edited)
        return invalid(`The user edited the arguments, and the edit is not valid: ${edited.fault}.`);
      const rule = await firstRule(describeCall(call, edited.args, tool, session.runId), session);
      return rule?.action === 'deny' ? deniedByRule(rule) : byPerson('edit', edited.args);
    }
    default:
      throw new Error('the answer is none of approve, deny, edit and pause');
  }
}

async function validArguments(
  text: string,
  tool: Tool,
  session: GateSession,
): Promise<ReturnType<typeof readArguments>> {
  const read = readArguments(text);
  if ('fault' in read) return read;
  const fault = await withinTime(
    () => faultIn(read.args, tool, session.validators),
    hookTimeout(session),
    session.signal,
  );
  return fault === undefined ? read : { fault };
}

const invalid = (reason: string): Verdict => ({ decision: 'invalid', by: 'validation', reason });
const deniedByRule = ({ reason = 'A rule forbids it.' }: ApprovalRule): Verdict => ({
  decision: 'deny',
  by: 'rule',
  reason,
});
const deniedByPerson = (reason: string | undefined): Verdict => ({
  decision: 'deny',
  by: 'person',
  reason: reason || 'The user did not allow it.',
});
