import type { SessionEntry } from './entries.ts';
import { latestFirst, type SessionStore, sessionBusy } from './store.ts';

/** Keeps sessions for as long as the store is held. Several runtimes may share one. */
export function memorySessions(): SessionStore {
  const sessions = new Map<string, SessionEntry[]>();
  const taken = new Set<string>();
  return {
    read: async (name, from) => structuredClone(sessions.get(name)?.slice(from) ?? []),
    async open(name) {
      if (taken.has(name)) throw sessionBusy(name);
      taken.add(name);
      const entries = sessions.get(name) ?? [];
      return {
        async append(entry) {
          entries.push(structuredClone(entry));
          sessions.set(name, entries);
        },
        close: async () => void taken.delete(name),
      };
    },
    list: async () =>
      [...sessions].map(([name, entries]) => ({ name, updated: entries.at(-1)?.time ?? '' })).sort(latestFirst),
    async remove(name) {
      if (taken.has(name)) throw sessionBusy(name);
      return sessions.delete(name);
    },
  };
}
