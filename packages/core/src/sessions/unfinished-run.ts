import type { Message, ToolMessage } from '../contracts/messages.ts';
import { OUTCOME_UNKNOWN } from '../tools/execute.ts';
import type { StepEntry } from './entries.ts';
import type { OpenRun } from './standing.ts';

const NOT_RUN = 'This call did not run, since the run was stopped first.';
const STOPPED: Message = { role: 'assistant', content: 'I was stopped before I had finished.' };

/**
 * Answers the calls of a run's last reply from what is on record, and runs none. `uncertain` has the signatures of
 * calls that must not be made again on a rule alone.
 */
export function answerOpenCalls(context: readonly Message[], run: OpenRun) {
  const { steps, pending, gate } = run.progress;
  const last = context.at(-1);
  const uncertain = [...gate.uncertainCalls];
  const started = [...run.calls].flatMap(([key, { record, call }]) => (call ? { key, record, call } : []));
  const results = ((last?.role === 'assistant' && last.toolCalls) || []).map(({ id }, index): ToolMessage => {
    const answer = (content: string): ToolMessage => ({ role: 'tool', toolCallId: id, content });
    const settled = pending[index];
    if (settled && settled.status !== 'waiting') return answer(settled.content);
    const place = `${steps}.${index}.`;
    const own = [...run.calls].find(([key]) => key.startsWith(place) && /^\w+$/.test(key.slice(place.length)))?.[1];
    const inner = started.filter((each) => each.key.startsWith(place) && each.key.includes('/'));
    if (!own || (settled?.inner && own.record.status === 'started' && inner.length === 0)) return answer(NOT_RUN);
    const { record, call } = own;
    if (record.status === 'started' || record.status === 'unknown') uncertain.push(...(call?.signatures ?? []));
    if (record.status !== 'started') return answer(record.content);
    // Only a sub-agent has calls under its own. The model has seen none of them, and may well set it the task again.
    uncertain.push(...inner.flatMap((each) => each.call.signatures));
    const lines = inner.map(({ call, record }) => {
      return `${call.name} ${JSON.stringify(call.arguments)}: ${'content' in record ? record.content : OUTCOME_UNKNOWN}`;
    });
    return answer(
      lines.length > 0 ? ['The agent was stopped after these calls.', ...lines].join('\n') : OUTCOME_UNKNOWN,
    );
  });
  return { results, uncertain: [...new Set(uncertain)] };
}

/** Ends a run that did not end by itself, so that a new turn can follow. */
export function closeRun(context: readonly Message[], run: OpenRun): Pick<StepEntry, 'added' | 'context'> {
  const { results } = answerOpenCalls(context, run);
  const hadEffect = [...run.calls.values()].some(({ call }) => call);
  // Whoever cancels a turn takes it back, and a message that the model refuses must not fail every turn after it.
  if (run.isStopped && !hadEffect) return { added: results, context: run.before() };
  return { added: results.length === 0 && context.at(-1)?.role === 'assistant' ? [] : [...results, STOPPED] };
}
