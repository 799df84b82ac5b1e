import type { JsonObject, ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import type { ApprovalRequest } from './approval.ts';
import { callSignature } from './catalogue.ts';
import { decide, type Given, type Verdict } from './decide.ts';
import type { CallOutcome } from './events.ts';
import { denial, execute, fromRecord } from './execute.ts';
import { describeCall, type GateSession } from './session.ts';

/** A call on its way in. */
export interface Entry {
  call: ToolCall;
  /** Its name in the store. */
  key: string;
  /** Present when the call waited for a person, and its run is resumed. */
  decision?: Given | undefined;
}

/** How a call that only waits for its turn was allowed: by a rule or the default, or by a person's answer. */
export type Allowance = { type: 'rule' } | { type: 'approve' } | { type: 'edit'; arguments: JsonObject };

/** A call that waits for a person, or for its turn after one that does. */
export interface Paused {
  call: ToolCall;
  status: 'paused';
  tool: Tool;
  request: ApprovalRequest;
  allowed: Allowance | undefined;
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
      const request = describeCall(call, args, tool, session.runId);
      return { call, status: 'paused', tool, request, allowed: allowanceOf(verdict) };
    }
    const edited = verdict.decision === 'edit';
    const outcome = await execute({ call, key, tool, args, edited }, session);
    if (edited && outcome.status === 'unknown') {
      session.memory.uncertainCalls.push(callSignature({ ...call, arguments: JSON.stringify(args) }));
    }
    return outcome;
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

function allowanceOf({ decision, by, args }: Extract<Verdict, { tool: Tool }>): Allowance | undefined {
  if (decision === 'pause') return undefined;
  if (decision === 'edit') return { type: 'edit', arguments: args };
  return { type: by === 'person' ? 'approve' : 'rule' };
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
