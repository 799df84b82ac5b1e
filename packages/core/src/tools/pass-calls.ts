import type { ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import type { ApprovalRequest } from './approval.ts';
import { decide, type Entry, signaturesOf } from './decide.ts';
import { callSignature } from './digests.ts';
import type { CallOutcome } from './events.ts';
import { denial, execute, recall } from './execute.ts';
import { propose, type Question, questionOf } from './question.ts';
import { describeCall, type GateSession } from './session.ts';
import { storeDenial, withStoredDecisions } from './stored-decisions.ts';
import { isSubAgent, type Suspended } from './sub-agents.ts';
import { denialText, type Verdict } from './verdict.ts';

/** A call that waits for a person, or for its turn after one that does. */
export interface Paused {
  call: ToolCall;
  status: 'paused';
  request: ApprovalRequest;
  question: Question;
  /** Present for a sub-agent that has started, and in which other calls wait. */
  suspended?: Suspended;
}

/** Decides the calls of one reply, and then runs those that are allowed. The results are in the calls' order. */
export async function passCalls(entries: readonly Entry[], session: GateSession): Promise<(CallOutcome | Paused)[]> {
  const decided: Promise<Verdict | CallOutcome>[] = [];
  for (const entry of entries) {
    // A queue shows every question at once. A function asks one at a time, so that an answer can cover the next.
    if (session.approve !== 'queue') await decided.at(-1);
    decided.push(recallOrDecide(entry, session));
  }
  const verdicts = await Promise.all(decided);
  session.signal.throwIfAborted();

  const underWay: { tool: Tool; result: Promise<CallOutcome | Paused> }[] = [];
  async function settle(entry: Entry, verdict: Verdict | CallOutcome): Promise<CallOutcome | Paused> {
    const { call, nextLeg } = entry;
    if ('status' in verdict) return report(verdict, session);
    if ('reason' in verdict) {
      const isInvalid = verdict.decision === 'invalid';
      const { reason } = verdict;
      return report(
        isInvalid ? { call, status: 'invalid', content: `Error: ${reason}` } : denial(call, reason),
        session,
      );
    }
    const { proposal } = verdict;
    const { tool, args } = proposal;
    const earlier = await Promise.all(underWay.filter((other) => mustKeepOrder(other.tool, tool)).map((o) => o.result));
    const paused = (): Paused => {
      const allowed = verdict.decision === 'pause' ? undefined : verdict.by === 'person' ? 'person' : 'rule';
      const request = describeCall(call, args.shown, tool, session);
      return { call, status: 'paused', request, question: questionOf(proposal, allowed) };
    };
    if (verdict.decision === 'pause' || (!nextLeg && earlier.some(({ status }) => status === 'paused')))
      return paused();
    const ended = await execute(entry, proposal, session);
    if ('waiting' in ended) return { ...paused(), suspended: ended };
    const { ranMs, ...outcome } = ended;
    if (outcome.status === 'unknown') session.memory.uncertainCalls.push(...signaturesOf(proposal));
    return report(outcome, session, ranMs);
  }

  const results = entries.map((entry, index) => {
    const verdict = verdicts[index] as Verdict | CallOutcome;
    const result = settle(entry, verdict);
    if ('proposal' in verdict) underWay.push({ tool: verdict.proposal.tool, result });
    return result;
  });
  return Promise.all(results);
}

async function recallOrDecide(entry: Entry, session: GateSession): Promise<Verdict | CallOutcome> {
  const { call, key, tool, given } = entry;
  if (given?.type === 'deny') return decide(entry, session);
  const stored = await recall(call, key, session);
  if (stored && stored.status !== 'unknown') return stored;
  const underWay = entry.nextLeg && tool && (await propose(call, tool, entry.earlier, session));
  if (underWay && 'args' in underWay) return { decision: 'allow', by: 'default', proposal: underWay };
  const earlier = await withStoredDecisions(key, entry.earlier, session);
  if (stored) {
    const proposal = tool && (await propose(call, tool, earlier, session));
    if (proposal && 'args' in proposal) session.memory.uncertainCalls.push(...signaturesOf(proposal));
    return stored;
  }
  const verdict = await decide({ ...entry, earlier }, session);
  if (verdict.decision !== 'deny' || verdict.by !== 'person') return verdict;
  // Another process may have started the call while the person was thinking.
  const isInTime = await storeDenial(key, denialText(verdict.reason), session);
  return isInTime ? verdict : ((await recall(call, key, session)) ?? verdict);
}

function report(outcome: CallOutcome, session: GateSession, ranMs?: number): CallOutcome {
  if (outcome.status === 'unknown') session.memory.uncertainCalls.push(callSignature(outcome.call));
  session.emit({ type: 'tool-result', ...structuredClone(outcome), ...(ranMs !== undefined && { ranMs }) });
  return outcome;
}

/** Calls to one server depend on each other unless both only read. Local tools are independent unless they say so. */
function mustKeepOrder(a: Tool, b: Tool): boolean {
  // A sub-agent may call anything.
  if (isSubAgent(a) || isSubAgent(b)) return !(a.annotations?.readOnly && b.annotations?.readOnly);
  const writes = (tool: Tool) => !(tool.annotations?.readOnly ?? !tool.origin);
  return a.origin?.server === b.origin?.server && (writes(a) || writes(b));
}
