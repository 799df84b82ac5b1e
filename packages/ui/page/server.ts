import { useEffect, useState } from 'preact/hooks';
import type { Item, Overview, Update } from '../src/protocol.ts';

/** Posts a body, or with none gets. Rejects with the server's own words. */
export async function call<Result>(path: string, body?: object): Promise<Result> {
  const posting = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, posting).catch(() => undefined);
  if (!response || response.status === 403) throw new Error('The server cannot be reached.');
  const result = await response.json();
  if (!response.ok) throw new Error(result.message);
  return result;
}

/** What a path gives. It is asked again when `version` changes. */
export function useFetched<Result>(path: string | undefined, version?: unknown): { value?: Result; error?: string } {
  const [state, setState] = useState<{ path?: string; value?: Result; error?: string }>({});
  useEffect(() => {
    if (path === undefined) return;
    let isWanted = true;
    call<Result>(path).then(
      (value) => isWanted && setState({ path, value }),
      ({ message }: Error) => isWanted && setState({ path, error: message }),
    );
    return () => {
      isWanted = false;
    };
  }, [path, version]);
  return state.path === path ? state : {};
}

/** Runs one request at a time, and keeps the error of the last. */
export function useAction() {
  const [state, setState] = useState({ isBusy: false, error: '' });
  async function act(work: () => Promise<unknown>): Promise<void> {
    if (state.isBusy) return;
    setState({ isBusy: true, error: '' });
    const error = await work().then(
      () => '',
      ({ message }: Error) => message,
    );
    setState({ isBusy: false, error });
  }
  return { ...state, act };
}

export interface Live {
  overview: Overview | undefined;
  items: readonly Item[];
  isGone: boolean;
}

const REDRAW_MS = 30;

/** The overview and one conversation, kept up to date. A changed item is a new object, and the others stay. */
export function useLive(conversation: string | undefined, showsRun: boolean): Live {
  const [live, setLive] = useState<Live>({ overview: undefined, items: [], isGone: false });
  const [isHidden, setHidden] = useState(document.hidden);
  useEffect(() => document.addEventListener('visibilitychange', () => setHidden(document.hidden)), []);
  const isRunning = live.overview?.conversations.some(
    ({ key, status }) => key === conversation && status === 'running',
  );
  // A browser opens only six connections to one server, so a hidden tab keeps one only to hear of a question.
  const rests = isHidden && !(showsRun && isRunning);
  useEffect(() => {
    if (rests) return;
    const source = new EventSource(`events${conversation ? `?conversation=${encodeURIComponent(conversation)}` : ''}`);
    let [items, overview]: [Item[], Overview | undefined] = [[], undefined];
    let timer: ReturnType<typeof setTimeout> | undefined;
    source.onmessage = ({ data }) => {
      const update: Update = JSON.parse(data);
      if (update.type === 'overview') overview = update.overview;
      else if (update.type === 'items') items = update.items;
      else if (update.type === 'item') items[update.item.id] = update.item;
      else {
        const item = items[update.id];
        if (item) items[update.id] = { ...item, [update.field]: Reflect.get(item, update.field) + update.text };
      }
      timer ??= setTimeout(() => {
        timer = undefined;
        setLive({ overview, items: [...items], isGone: source.readyState !== EventSource.OPEN });
      }, REDRAW_MS);
    };
    source.onerror = () => setLive((last) => ({ ...last, isGone: true }));
    return () => {
      source.close();
      clearTimeout(timer);
    };
  }, [conversation, rests]);
  return live;
}
