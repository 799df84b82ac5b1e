import type { ToolCall } from '../contracts/messages.ts';
import { messageOf } from '../errors.ts';
import type { AuditRecord, Trail } from './hooks.ts';
import type { Proposal } from './question.ts';
import { type GateSession, hookName, hookTimeout } from './session.ts';
import { withinTime } from './within-time.ts';

/** What is to become of a call. */
export type Verdict = { by: AuditRecord['by'] } & (
  | { decision: 'allow' | 'edit' | 'pause'; proposal: Proposal }
  | { decision: 'deny' | 'invalid' | 'withdrawn'; reason: string }
);

/** Tells the audit hooks and the readers of a verdict. A call that cannot be put on record does not run. */
export async function announce(call: ToolCall, verdict: Verdict, trail: Trail, session: GateSession): Promise<Verdict> {
  const entry: AuditRecord = {
    time: new Date().toISOString(),
    runId: session.runId,
    ...(session.nesting && { agents: session.nesting.agents }),
    callId: call.id,
    name: call.name,
    arguments: call.arguments,
    decision: verdict.decision,
    by: verdict.by,
    ...trail,
    ...('reason' in verdict && { reason: verdict.reason }),
    ...(verdict.decision === 'edit' && { editedArguments: verdict.proposal.args.shown }),
  };
  // A cancelled run is recorded too, so the run's signal does not end these.
  const audits = await Promise.allSettled(
    session.hooks.map((hooks) =>
      withinTime(() => hooks.audit?.(structuredClone(entry)), hookTimeout(session), new AbortController().signal),
    ),
  );
  const failure = audits.find((audit) => audit.status === 'rejected');
  if (failure && (verdict.decision === 'allow' || verdict.decision === 'edit')) {
    const reason = `The audit failed: ${messageOf(failure.reason)}.`;
    const hook = hookName(session, audits.indexOf(failure));
    return announce(call, { decision: 'deny', by: 'hook', reason }, { ...trail, hook }, session);
  }
  session.emit({ type: 'decision', record: structuredClone(entry) });
  return verdict;
}

/** What the model is told of a call that was not allowed. */
export const denialText = (reason: string) => `The call was denied and did not run. ${reason}`;

/** Why a person denied a call. */
export const reasonOf = ({ reason }: { reason?: string | undefined }) => reason || 'The user did not allow it.';
