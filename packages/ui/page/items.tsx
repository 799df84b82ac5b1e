import { useMemo, useState } from 'preact/hooks';
import type { CallItem, Item } from '../src/protocol.ts';
import { Markdown } from './markdown.tsx';
import { Block, describeDecision, jsonText, Spelled } from './text.tsx';

const PAGE = 200;
const PREVIEW = 120;
const STATUSES = {
  writing: 'being written',
  waiting: 'waiting',
  running: 'running',
  withdrawn: 'not run',
  ok: 'answered',
  error: 'failed',
  denied: 'denied',
  invalid: 'not valid',
  unknown: 'may have run',
};

type Children = Map<number | undefined, Item[]>;

/** The latest items, with each sub-agent's under its call. */
export function Items({ items }: { items: readonly Item[] }) {
  const [count, setCount] = useState(PAGE);
  const children: Children = Map.groupBy(items, ({ parent }) => parent);
  const top = children.get(undefined) ?? [];
  return (
    <>
      {top.length > count && (
        <button type="button" onClick={() => setCount(count + PAGE)}>
          Show earlier ({top.length - count})
        </button>
      )}
      <Rows items={top.slice(-count)} nested={children} />
    </>
  );
}

function Rows({ items, nested }: { items: Item[]; nested: Children }) {
  return (
    <>
      {items.map((item) => (
        <div key={item.id}>
          <Row item={item} />
          {nested.has(item.id) && (
            <section class="nested" aria-label="Sub-agent">
              <Rows items={nested.get(item.id) ?? []} nested={nested} />
            </section>
          )}
        </div>
      ))}
    </>
  );
}

/** It is drawn again only when its item has changed. */
function Row({ item }: { item: Item }) {
  return useMemo(() => {
    if (item.kind === 'user') return <p class="user plain">{item.text}</p>;
    if (item.kind === 'note') return <p class={`note plain ${item.isError ? 'fault' : ''}`}>{item.text}</p>;
    if (item.kind === 'call') return <Call call={item} />;
    const { reasoning, text, place } = item;
    return (
      <article class="reply">
        {place && (
          <a class="inside" href={`#screen=inside&run=${place.runId}&step=${place.step}`}>
            Step {place.step}
          </a>
        )}
        {reasoning.trim() && (
          <details class="reasoning">
            <summary>Reasoning</summary>
            <p class="plain">{reasoning.trim()}</p>
          </details>
        )}
        <Markdown text={text} />
      </article>
    );
  }, [item]);
}

function Call({ call }: { call: CallItem }) {
  const [isOpen, setOpen] = useState(false);
  const { name, status, decision, progress, result } = call;
  const edited = decision?.editedArguments && jsonText(decision.editedArguments);
  return (
    <details class="call" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <code class="name">
          <Spelled text={name} />
        </code>
        <span class={`status ${status}`}>{STATUSES[status]}</span>
        {decision && <span class="quiet">{describeDecision(decision)}</span>}
        {status === 'running' && progress && (
          <span class="quiet">
            <progress {...(progress.total && { value: progress.progress, max: progress.total })} /> {progress.message}
          </span>
        )}
        <span class="preview">
          <Spelled text={(result ?? call.arguments).slice(0, PREVIEW)} />
        </span>
      </summary>
      {isOpen &&
        Object.entries({ Arguments: call.arguments, 'As edited': edited, Result: result }).map(
          ([title, text]) =>
            text !== undefined && (
              <div key={title}>
                <h3>{title}</h3>
                <Block text={text} />
              </div>
            ),
        )}
    </details>
  );
}
