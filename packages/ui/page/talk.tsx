import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ConversationInfo, Item, Overview } from '../src/protocol.ts';
import { Approval } from './approval.tsx';
import { bound, useDraft } from './draft.ts';
import { ServerForm } from './form.tsx';
import { Items } from './items.tsx';
import { call, useAction } from './server.ts';
import { Fault } from './text.tsx';

/** Within so many pixels of the end, the log follows what is added. */
const AT_END = 40;

const linkTo = (key: string) => `#${new URLSearchParams({ conversation: key })}`;

export function Talk({
  overview,
  shown,
  items,
}: {
  overview: Overview;
  shown: ConversationInfo;
  items: readonly Item[];
}) {
  const log = useRef<HTMLElement>(null);
  const follows = useRef(true);
  const questions = overview.questions.filter((each) => each.kind !== 'approval' || each.conversation === shown.key);
  useLayoutEffect(() => {
    if (!follows.current) return;
    log.current?.scrollTo(0, log.current.scrollHeight);
    // A card that is taller than the window is read from its top.
    log.current?.querySelector('.card')?.scrollIntoView({ block: 'start' });
  });
  function noteScroll({
    currentTarget: { scrollHeight, scrollTop, clientHeight },
  }: {
    currentTarget: HTMLElement;
  }): void {
    follows.current = scrollHeight - scrollTop - clientHeight < AT_END;
  }
  return (
    <div class="split">
      <Conversations overview={overview} shown={shown} />
      <main class="talk">
        <section class="log" aria-label="Conversation" ref={log} onScroll={noteScroll}>
          {items.length === 0 && (
            <p class="note">Ask for something. A call that needs your approval will appear here.</p>
          )}
          <Items key={shown.key} items={items} />
          {questions.map(({ id, kind, request }) =>
            kind === 'approval' ? (
              <Approval key={id} id={id} request={request} />
            ) : (
              <ServerForm key={id} id={id} request={request} />
            ),
          )}
        </section>
        <Composer
          shown={shown}
          isAsked={questions.length > 0}
          onSend={() => Object.assign(follows, { current: true })}
        />
      </main>
    </div>
  );
}

function Conversations({ overview, shown }: { overview: Overview; shown: ConversationInfo }) {
  const name = useDraft('name');
  const { act, error } = useAction();
  function create(event: Event): void {
    event.preventDefault();
    void act(async () => {
      const { result } = await call<{ result: string }>('create', { name: name[0].trim() || undefined });
      name[1]('');
      location.hash = linkTo(result);
    });
  }
  const asks = (key: string) =>
    overview.questions.some((each) => each.kind === 'approval' && each.conversation === key);
  return (
    <nav class="side" aria-label="Sessions">
      <form class="actions" onSubmit={create}>
        <input aria-label="Name, to keep it on disk" placeholder="Name, to keep it" {...bound(name)} />
        <button type="submit">New</button>
      </form>
      <Fault text={error} />
      {overview.conversations.map(({ key, title, isStored, status }) => (
        <a key={key} href={linkTo(key)} aria-current={key === shown.key}>
          <span class="clipped">{title}</span>
          <span class="quiet">
            {[isStored ? 'on disk' : 'in memory', asks(key) ? 'needs you' : status !== 'idle' && status]
              .filter(Boolean)
              .join(', ')}
          </span>
        </a>
      ))}
    </nav>
  );
}

function Composer({
  shown: { key: conversation, status },
  isAsked,
  onSend,
}: {
  shown: ConversationInfo;
  isAsked: boolean;
  onSend(): void;
}) {
  const draft = useDraft(`message ${conversation}`);
  const field = useRef<HTMLTextAreaElement>(null);
  const { act, error } = useAction();
  function send(event: Event): void {
    event.preventDefault();
    const [text, setText] = draft;
    if (!text.trim() || status === 'running') return;
    onSend();
    // What is typed while the request is under way stays.
    void act(() =>
      call('say', { conversation, text }).then(() => setText((field.current?.value ?? text).replace(text, ''))),
    );
  }
  const button = (label: string, path: string) => (
    <button type="button" onClick={() => act(() => call(path, { conversation }))}>
      {label}
    </button>
  );
  return (
    <form class="composer" onSubmit={send}>
      <Fault text={error} />
      <p class="quiet" role="status">
        {isAsked
          ? 'Waiting for your answer.'
          : status === 'running'
            ? 'Working…'
            : 'Enter sends, and Shift+Enter starts a new line.'}
      </p>
      <div class="actions">
        <textarea
          aria-label="Message"
          rows={2}
          ref={field}
          {...bound(draft)}
          onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && send(event)}
        />
        {status === 'paused' && button('Resume', 'resume')}
        {status === 'running' ? (
          button('Stop', 'stop')
        ) : (
          <button type="submit" class="primary">
            Send
          </button>
        )}
      </div>
    </form>
  );
}
