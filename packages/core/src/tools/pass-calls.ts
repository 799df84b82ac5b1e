import type { ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import type { ApprovalRequest, Decision } from './approval.ts';
import { callSignature } from './catalogue.ts';
import { decide, type Verdict } from './decide.ts';
import type { CallOutcome } from './events.ts';
import { denial, execute, fromRecord } from './execute.ts';
import { describeCall, type GateSession } from './session.ts';

/** A call on its way in. */
export interface Entry {
  call: ToolCall;
  /** Its name in the store. */
  key: string;
  /** A person's answer, if it was given before the run was resumed. */
  decision?: Decision | undefined;
}

/** A call that waits for a person, or for its turn after one that does. */
export interface Paused {
  call: ToolCall;
  status: 'paused';
  tool: Tool;
  request: ApprovalRequest;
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
  async function settle({ call, key }: Entry, verdict: Verdict | CallOutcome): Promise<CallOutcome | Paused> {
    if ('status' in verdict) return verdict;
    if ('reason' in verdict) {
      if (verdict.decision === 'invalid') return { call, status: 'invalid', content: `Error: ${verdict.reason}` };
      return denial(call, verdict.reason);
    }
    const { tool, args } = verdict;
    const earlier = await Promise.all(underWay.filter((other) => mustKeepOrder(other.tool, tool)).map((o) => o.result));
    if (verdict.decision === 'pause' || earlier.some(({ status }) => status === 'paused')) {
      const asWritten = JSON.parse(call.arguments.trim() || '{}');
      return { call, status: 'paused', tool, request: describeCall(call, asWritten, tool, session.runId) };
    }
    return execute({ call, key, tool, args, edited: verdict.decision === 'edit' }, session);
  }

  const results = entries.map((entry, index) => {
    const verdict = verdicts[index] as Verdict | CallOutcome;
    const result = settle(entry, verdict).then((settled) => report(settled, session));
    if ('tool' in verdict) underWay.push({ tool: verdict.tool, result });
    return result;
  });
  return Promise.all(results);
}

async function recallOrDecide({ call, key, decision }: Entry, session: GateSession): Promise<Verdict | CallOutcome> {
  const stored = await session.store?.read(session.runId, key);
  return stored ? fromRecord(call, stored) : decide(call, decision, session);
}

function report(result: CallOutcome | Paused, session: GateSession): CallOutcome | Paused {
  if (result.status === 'unknown') session.memory.uncertainCalls.push(callSignature(result.call));
  if (result.status !== 'paused') session.emit({ type: 'tool-result', ...structuredClone(result) });
  return result;
}

/** Calls to one server depend on each other unless both only read. Local tools are independent unless they say so. */
function mustKeepOrder(a: Tool, b: Tool): boolean {
  const writes = (tool: Tool) => !(tool.annotations?.readOnly ?? !tool.origin);
  return a.origin?.server === b.origin?.server && (writes(a) || writes(b));
}
