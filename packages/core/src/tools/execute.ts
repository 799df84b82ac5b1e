import type { ToolCall } from '../contracts/messages.ts';
import type { ToolContext, ToolProgress, ToolResult } from '../contracts/tools.ts';
import { messageOf } from '../errors.ts';
import { type Entry, signaturesOf } from './decide.ts';
import type { CallOutcome } from './events.ts';
import type { Proposal } from './question.ts';
import { describeCall, type GateSession, hookName, hookTimeout } from './session.ts';
import type { Suspended } from './sub-agents.ts';
import { announce, denialText } from './verdict.ts';
import { withinTime } from './within-time.ts';

export const OUTCOME_UNKNOWN =
  'Outcome unknown: this call was started earlier and has not reported back. It may have run.';

/** Runs an approved call once: hooks, the record of its start, the tool, hooks, and the record of its end. */
export async function execute(
  { call, key, nextLeg }: Entry,
  proposal: Proposal,
  session: GateSession,
): Promise<(CallOutcome & { ranMs?: number }) | Suspended> {
  const { store, runId, signal } = session;
  const { tool, args, isEdited } = proposal;
  const described = () => describeCall(call, args.shown, tool, session);
  const hook = <T>(work: () => T | Promise<T>) => withinTime(work, hookTimeout(session), signal);
  for (const [index, hooks] of nextLeg ? [] : session.hooks.entries()) {
    try {
      await hook(() => hooks.beforeExecute?.(described()));
    } catch (error) {
      signal.throwIfAborted();
      const { origin, arguments: resolvedArguments } = described();
      const trail = { ...(origin && { origin }), resolvedArguments, hook: hookName(session, index) };
      await announce(call, { decision: 'deny', by: 'hook', reason: messageOf(error) }, trail, session);
      return denial(call, messageOf(error));
    }
  }

  signal.throwIfAborted();
  session.onStart?.(key, { name: call.name, arguments: args.shown, signatures: signaturesOf(proposal) });
  if (store && !(await store.start(runId, key)) && !nextLeg) {
    return (await recall(call, key, session)) ?? { call, status: 'unknown', content: OUTCOME_UNKNOWN };
  }
  session.emit({ type: 'tool-start', id: call.id, name: call.name, arguments: structuredClone(args.shown) });
  const started = performance.now();
  const leg = nextLeg ?? session.delegate?.(call, key, tool, args.input);
  const ended = await (leg ? leg() : runTool(call, proposal, session));
  if (leg && 'waiting' in ended) return ended;
  let result = ended as ToolResult;
  const ranMs = Math.round(performance.now() - started);

  const { outcomeUnknown } = result;
  try {
    for (const hooks of session.hooks) {
      result = checked((await hook(() => hooks.afterExecute?.(described(), { ...result }))) ?? result, 'a hook');
    }
  } catch (error) {
    result = { content: `The call ran, but its result is withheld: ${messageOf(error)}`, isError: true };
  }
  const status = outcomeUnknown ? 'unknown' : result.isError ? 'error' : 'ok';
  const note = isEdited ? `The user changed the arguments to ${JSON.stringify(args.input)} before the call ran.\n` : '';
  const content = note + (status === 'ok' || /^error\b/i.test(result.content) ? '' : 'Error: ') + result.content;
  // The call has run, so its result must reach the model. The record still says `started`, which keeps it from repeating.
  await store?.finish(runId, key, { status, content }).catch((error: unknown) => {
    const message = `The result of the call ${call.id} is not on record. ${messageOf(error)}`;
    session.emit({ type: 'warning', warning: { code: 'result_not_recorded', message } });
  });
  return { call, status, content, ranMs };
}

async function runTool({ id }: ToolCall, { tool, args }: Proposal, { signal, emit }: GateSession): Promise<ToolResult> {
  const context: ToolContext = {
    callId: id,
    signal,
    progress: (update: ToolProgress) => emit({ ...update, type: 'tool-progress', id }),
    ...(tool.parse && { parsed: { by: tool.parse, from: structuredClone(args.input), value: args.value } }),
  };
  try {
    signal.throwIfAborted();
    return checked(await tool.execute(structuredClone(args.input), context), 'The call ran, but the tool');
  } catch (error) {
    signal.throwIfAborted();
    return { content: messageOf(error), isError: true };
  }
}

function checked(result: ToolResult, source: string): ToolResult {
  if (typeof result?.content === 'string') return result;
  throw new Error(`${source} returned something other than { content: string }`);
}

/** The outcome of a call that was not allowed. */
export function denial(call: ToolCall, reason: string): CallOutcome {
  return { call, status: 'denied', content: denialText(reason) };
}

/** The outcome of a call that was started or denied before, in this process or another. */
export async function recall(call: ToolCall, key: string, session: GateSession): Promise<CallOutcome | undefined> {
  const stored = await session.store?.read(session.runId, key);
  if (!stored) return undefined;
  if (stored.status === 'started') return { call, status: 'unknown', content: OUTCOME_UNKNOWN };
  return { call, status: stored.status, content: stored.content };
}
