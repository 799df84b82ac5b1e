import { isSameJson } from './arguments.ts';
import type { CallRecord } from './call-store.ts';
import { digestOf } from './digests.ts';
import type { Question } from './question.ts';
import type { GateSession } from './session.ts';

// A denial is the call's own record, so that it and a start exclude each other. An edit and an approval have keys of
// their own, so that an approval, which names what was shown, can never overwrite an edit.
const editKey = (key: string) => `${key}.edit`;
const approvalKey = (key: string, { definition, shown }: Question) =>
  `${key}.approval.${digestOf({ definition, shown }).slice(0, 32)}`;

/** Records that a call will never run. Gives false if it has been started or denied already. */
export async function storeDenial(key: string, content: string, { store, runId }: GateSession): Promise<boolean> {
  const record: CallRecord = { status: 'denied', content };
  if (store && !(await store.start(runId, key, record))) return false;
  await store?.finish(runId, key, record);
  return true;
}

/** Records that a person approved what a question showed. */
export async function storeApproval(key: string, question: Question, { store, runId }: GateSession): Promise<void> {
  await store?.start(runId, approvalKey(key, question));
}

/** Records the question that an edit has put in the place of the call's own, with its approval if it has one. */
export async function storeEdit(key: string, question: Question, session: GateSession): Promise<void> {
  const { store, runId } = session;
  const { allowed, ...edited } = question;
  const record: CallRecord = { status: 'ok', content: JSON.stringify(edited) };
  await store?.start(runId, editKey(key), record);
  await store?.finish(runId, editKey(key), record);
  if (allowed) await storeApproval(key, question, session);
}

/** A call's question with all that has been decided since its state was saved. */
export async function withStoredDecisions(
  key: string,
  saved: Question | undefined,
  { store, runId, emit }: GateSession,
): Promise<Question | undefined> {
  const record = await store?.read(runId, editKey(key));
  if (record?.status === 'started') {
    const message = 'An edit of a waiting call was begun and is not on record. Give the edit again, or deny the call.';
    emit({ type: 'warning', warning: { code: 'edit_not_recorded', message } });
    // No tool has this definition, so no approval holds.
    return { definition: '' };
  }
  const edited: Question | undefined = record && JSON.parse(record.content);
  const question = edited && !isSameJson(edited.edit, saved?.edit) ? edited : saved;
  return question && (await store?.read(runId, approvalKey(key, question)))
    ? { ...question, allowed: 'person' }
    : question;
}
