import type { Message } from '../contracts/messages.ts';
import type { ApprovalRequest } from '../tools/approval.ts';
import { digestOf } from '../tools/digests.ts';
import { type CallEntry, checkEntry, type SessionEntry, type StepEntry } from './entries.ts';
import type { SessionStore } from './store.ts';

/** A run that has not ended. */
export interface OpenRun {
  progress: NonNullable<StepEntry['run']>;
  waiting: ApprovalRequest[] | undefined;
  /** What is on record of its calls, by key. */
  calls: Map<string, Pick<CallEntry, 'record' | 'call'>>;
  isStopped: boolean;
  /** The context as it was before the run. */
  before(): Message[];
}

/** Where a session stands: its entries folded together, less the messages that the model no longer sees. */
export class Standing {
  context: Message[] = [];
  run: OpenRun | undefined;
  /** The ids that a person has been given to decide on. None may come to mean another call. */
  readonly askedIds = new Set<string>();
  #last: SessionEntry | undefined;

  /** The `at` of the next entry. */
  get length(): number {
    return (this.#last?.at ?? -1) + 1;
  }

  apply(entry: SessionEntry): void {
    // A reader may have met it in the store before its writer heard back.
    if (entry.at < this.length) return;
    this.#last = entry;
    if (entry.type === 'step') this.#step(entry);
    else if (entry.type === 'call') {
      const { key, record, call = this.run?.calls.get(key)?.call } = entry;
      this.run?.calls.set(key, { record, call });
    } else if (this.run) this.run.isStopped = true;
  }

  #step({ added, context: rewritten, input, run: progress, waiting }: StepEntry): void {
    if (rewritten) this.context = [...rewritten];
    else for (const message of added) this.context.push(message);
    for (const { id } of waiting ?? []) this.askedIds.add(id);
    const { context } = this;
    const length = context.length - (input ?? 0);
    const { calls = new Map(), before = () => context.slice(0, length) } = (input === undefined && this.run) || {};
    this.run = progress && { progress, waiting, calls, before, isStopped: false };
  }

  /** Reads only what others have written since, unless the session has been removed and begun again. */
  async caughtUp(store: SessionStore, name: string): Promise<Standing> {
    const last = this.#last;
    const entries = await store.read(name, last?.at ?? 0);
    if (last && digestOf(entries[0] ?? null) !== digestOf(last)) return new Standing().caughtUp(store, name);
    return this.with(entries.slice(this.length - (last?.at ?? 0)), name);
  }

  /** Checks and applies entries from a store. */
  with(entries: readonly SessionEntry[], name: string): this {
    for (const entry of entries) {
      checkEntry(entry, this.length, name);
      this.apply(entry);
    }
    return this;
  }
}
