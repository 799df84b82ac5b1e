import type { Message } from '../contracts/messages.ts';
import type { ApprovalRequest } from '../tools/approval.ts';
import { Standing } from './standing.ts';
import { checkSessionName, type SessionStore } from './store.ts';

/** A session as it is stored. */
export interface SessionRecord {
  /** Every message, whole, also those that have been summarised, shortened or cleared. */
  messages: Message[];
  /** The conversation as the model has it. */
  context: Message[];
  /** An `unfinished` run is under way, or has failed, been cancelled or been killed. */
  status: 'idle' | 'paused' | 'unfinished';
  /** The calls that wait for a decision. */
  waiting: ApprovalRequest[];
}

/** Reads a whole session, with no runtime and while it is in use. One that does not exist is empty. */
export async function readSession(store: SessionStore, name: string): Promise<SessionRecord> {
  checkSessionName(name);
  const entries = await store.read(name, 0);
  const { context, run } = new Standing().with(entries, name);
  return {
    messages: entries.flatMap((entry) => (entry.type === 'step' ? entry.added : [])),
    context,
    status: run?.waiting ? 'paused' : run ? 'unfinished' : 'idle',
    waiting: run?.waiting ?? [],
  };
}
