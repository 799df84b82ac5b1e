import { withinTime } from '../tools/within-time.ts';
import { type SessionStore, type SessionWriter, sessionBusy } from './store.ts';

interface Holder {
  signal: AbortSignal;
  released: Promise<unknown>;
}

const HOLDERS = new WeakMap<SessionStore, Map<string, Holder>>();

/** Runs `work` as a session's one writer. A cancelled run reports at once and lets go later, so the next waits for that. */
export async function hold<T>(
  store: SessionStore,
  name: string,
  signal: AbortSignal,
  work: (writer: SessionWriter) => Promise<T>,
): Promise<T> {
  const holders = HOLDERS.get(store) ?? new Map<string, Holder>();
  HOLDERS.set(store, holders);
  for (let holder = holders.get(name); holder; holder = holders.get(name)) {
    if (!holder.signal.aborted) throw sessionBusy(name);
    await withinTime(() => holder.released, undefined, signal);
  }
  const done = Promise.resolve()
    .then(() => store.open(name, signal))
    .then(work)
    .finally(() => holders.delete(name));
  holders.set(name, { signal, released: done.catch(() => {}) });
  return done;
}

/** Resolves once a session's cancelled run, if there is one, has let go of it. */
export async function afterCancelled(store: SessionStore, name: string): Promise<void> {
  const holder = HOLDERS.get(store)?.get(name);
  if (holder?.signal.aborted) await holder.released;
}
