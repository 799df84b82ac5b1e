import type { JsonObject, ToolCall } from '../contracts/messages.ts';
import type { Tool, ToolProgress, ToolResult } from '../contracts/tools.ts';
import { messageOf } from '../errors.ts';
import type { CallRecord } from './call-store.ts';
import { record } from './decide.ts';
import type { CallOutcome } from './events.ts';
import { describeCall, type GateSession, hookTimeout } from './session.ts';
import { withinTime } from './within-time.ts';

/** A call that may run, with the arguments that were approved. */
export interface Approved {
  call: ToolCall;
  /** Its name in the store. */
  key: string;
  tool: Tool;
  args: JsonObject;
  edited: boolean;
}

/** Runs an approved call once: hooks, the record of its start, the tool, hooks, and the record of its end. */
export async function execute({ call, key, tool, args, edited }: Approved, session: GateSession): Promise<CallOutcome> {
  const { store, runId, signal } = session;
  const described = () => describeCall(call, args, tool, runId);
  const hook = <T>(work: () => T | Promise<T>) => withinTime(work, hookTimeout(session), signal);
  try {
    for (const hooks of session.hooks) await hook(() => hooks.beforeExecute?.(described()));
  } catch (error) {
    signal.throwIfAborted();
    await record(call, { decision: 'deny', by: 'hook', reason: messageOf(error) }, session);
    return denial(call, messageOf(error));
  }

  signal.throwIfAborted();
  if (store && !(await store.start(runId, key))) {
    return fromRecord(call, (await store.read(runId, key)) ?? { status: 'started' });
  }
  session.emit({ type: 'tool-start', id: call.id, name: call.name, arguments: structuredClone(args) });
  const progress = (update: ToolProgress) => session.emit({ ...update, type: 'tool-progress', id: call.id });
  let result: ToolResult;
  try {
    signal.throwIfAborted();
    result = checked(await tool.execute(structuredClone(args), { callId: call.id, signal, progress }), 'the tool');
  } catch (error) {
    signal.throwIfAborted();
    result = { content: messageOf(error), isError: true };
  }

  const { outcomeUnknown } = result;
  try {
    for (const hooks of session.hooks) {
      result = checked((await hook(() => hooks.afterExecute?.(described(), { ...result }))) ?? result, 'a hook');
    }
  } catch (error) {
    result = { content: `The call ran, but its result is withheld: ${messageOf(error)}`, isError: true };
  }
  const status = outcomeUnknown ? 'unknown' : result.isError ? 'error' : 'ok';
  const note = edited ? `The user changed the arguments to ${JSON.stringify(args)} before the call ran.\n` : '';
  const content = note + (status === 'ok' || /^error\b/i.test(result.content) ? '' : 'Error: ') + result.content;
  // The call has run, so its result must reach the model. The record still says `started`, which keeps it from repeating.
  await store?.finish(runId, key, { status, content }).catch((error: unknown) => {
    const message = `The result of the call ${call.id} is not on record. ${messageOf(error)}`;
    session.emit({ type: 'warning', warning: { code: 'result_not_recorded', message } });
  });
  return { call, status, content };
}

function checked(result: ToolResult, source: string): ToolResult {
  if (typeof result?.content === 'string') return result;
  throw new Error(`${source} returned something other than { content: string }`);
}

/** The outcome of a call that was not allowed. */
export function denial(call: ToolCall, reason: string): CallOutcome {
  return { call, status: 'denied', content: `The call was denied and did not run. ${reason}` };
}

/** The outcome of a call that was started before, in this process or another. */
export function fromRecord(call: ToolCall, stored: CallRecord): CallOutcome {
  if (stored.status !== 'started') return { call, status: stored.status, content: stored.content };
  const content = 'Outcome unknown: this call was started earlier and has not reported back. It may have run.';
  return { call, status: 'unknown', content };
}
