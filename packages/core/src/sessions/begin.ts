import { type Launched, withSystem } from '../agent/runs.ts';
import { type RunState, readRunState } from '../agent/state.ts';
import { checkMessages } from '../chat/check-messages.ts';
import type { Journal } from './journal.ts';
import type { OpenRun } from './standing.ts';
import { answerOpenCalls, closeRun } from './unfinished-run.ts';

/** Gives the state that a run starts from, which is on record by then. */
export type Begin = (journal: Journal, launched: Launched) => Promise<RunState>;

/** Ends what an earlier run left open and adds the input, in one entry. */
export async function beginTurn(fresh: RunState, journal: Journal, { options, emit }: Launched): Promise<RunState> {
  const { context, run: earlier } = journal.standing;
  const { messages: input, ...run } = fresh;
  checkMessages({ messages: input });
  const closing = earlier ? closeRun(context, earlier) : { added: [] };
  if (earlier) run.gate.uncertainCalls = answerOpenCalls(context, earlier).uncertain;

  const before = closing.context ?? [...context, ...closing.added];
  const grown = [...before, ...input];
  const messages = withSystem(grown, options.system, before.length > 0);
  const hasNewSystem = messages !== grown;
  await journal.step({
    added: [...closing.added, ...(hasNewSystem ? messages.slice(0, 1) : []), ...input],
    context: closing.context || (hasNewSystem && before.length > 0) ? messages : undefined,
    input: input.length,
    run,
  });
  if (earlier?.waiting) {
    const message = `The calls that were waiting will not run: ${earlier.waiting.map(({ name }) => name).join(', ')}.`;
    emit({ type: 'warning', warning: { code: 'calls_dropped', message } });
  }
  return { ...run, messages: messages.map((message) => ({ ...message })) };
}

/** Takes up a paused run at its questions, and an unfinished one after its last reply, whose calls are not run again. */
export async function beginAgain(open: OpenRun, journal: Journal, { options }: Launched): Promise<RunState> {
  const { context } = journal.standing;
  const { progress, waiting } = open;
  const { results, uncertain } = waiting ? { results: [], uncertain: [] } : answerOpenCalls(context, open);
  const run = waiting ? progress : { ...progress, pending: [], gate: { ...progress.gate, uncertainCalls: uncertain } };
  const grown = [...context, ...results];
  const messages = withSystem(grown, options.system, true);
  if (messages !== grown)
    await journal.step({ added: [...results, ...messages.slice(0, 1)], context: messages, run, waiting });
  else if (!waiting) await journal.step({ added: results, run });
  return readRunState({ ...run, messages });
}
