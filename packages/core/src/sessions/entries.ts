import type { RunState } from '../agent/state.ts';
import { listOf, MESSAGES, object, PROGRESS, string } from '../agent/state-schema.ts';
import type { Message } from '../contracts/messages.ts';
import { TenonError } from '../errors.ts';
import { createValidator, type Validator } from '../schema/validators.ts';
import type { ApprovalRequest } from '../tools/approval.ts';
import type { CallRecord } from '../tools/call-store.ts';
import type { StartingCall } from '../tools/session.ts';

/** A change to the conversation, and where its run then stood. */
export interface StepEntry {
  type: 'step';
  /** What is new in the record. */
  added: Message[];
  /** All that the model now sees, where that is not simply what it saw before and `added`. */
  context?: Message[] | undefined;
  /** At the start of a run, how many of the last messages are its input. */
  input?: number | undefined;
  /** Absent once the run has ended. */
  run?: Omit<RunState, 'messages'> | undefined;
  /** Present if the run has paused. */
  waiting?: ApprovalRequest[] | undefined;
}

/** A decision on a call of the run that is under way, its start or its end. */
export interface CallEntry {
  type: 'call';
  key: string;
  record: CallRecord;
  /** Present with a start. */
  call?: StartingCall | undefined;
}

/** What an entry says. `stop` means that the run failed or was cancelled; a run that is killed leaves none. */
export type SessionChange = StepEntry | CallEntry | { type: 'stop' };

/** One entry of a session, as plain JSON. `at` counts from 0, and `time` is in ISO 8601. */
export type SessionEntry = { format: 1; at: number; time: string } & SessionChange;

const record = { anyOf: [object({ status: { const: 'started' } }), object({ status: string, content: string })] };
const call = object({ name: string, arguments: object({}), signatures: listOf(string) });
const waiting = listOf(object({ id: string, name: string, arguments: object({}) }));
const SCHEMA = {
  ...object({ time: string }),
  anyOf: [
    object(
      { type: { const: 'step' }, added: MESSAGES },
      { context: MESSAGES, input: { type: 'integer' }, run: object(PROGRESS), waiting },
    ),
    object({ type: { const: 'call' }, key: string, record }, { call }),
    object({ type: { const: 'stop' } }),
  ],
};
let validate: Validator | undefined;

/** Refuses what is not the entry `at` of a session in a format that this release reads. */
export function checkEntry(entry: SessionEntry, at: number, name: string): void {
  const session = `The session ${JSON.stringify(name)}`;
  if (typeof entry?.format === 'number' && entry.format !== 1) {
    const message = `${session} has format ${entry.format}, and this release reads format 1.`;
    throw new TenonError('invalid_state', message, { remedy: 'Upgrade Tenon.' });
  }
  validate ??= createValidator(SCHEMA);
  const fault = entry?.at === at ? validate(entry) : 'it is missing or out of order';
  if (fault) throw new TenonError('invalid_state', `${session} is damaged at entry ${at}: ${fault}.`);
}
