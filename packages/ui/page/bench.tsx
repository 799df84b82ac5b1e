import { useState } from 'preact/hooks';
import type { BenchResult } from '../src/protocol.ts';
import { bound, useDraft } from './draft.ts';
import { call, useAction, useFetched } from './server.ts';
import { Block, Fault, jsonText } from './text.tsx';

const TOOLS = '[{"name": "get_weather", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}}}]';
const MOST_EVENTS = 2000;

export function Bench() {
  const { value: names } = useFetched<{ parsers: string[]; reasoningParsers: string[] }>('parsers');
  const fields = {
    output: useDraft('output'),
    template: useDraft('template'),
    tools: useDraft('tools', TOOLS),
    parser: useDraft('parser'),
    reasoningParser: useDraft('reasoningParser'),
    chunk: useDraft('chunk', '0'),
  };
  const [result, setResult] = useState<BenchResult>();
  const { act, error } = useAction();
  function read(event: Event): void {
    event.preventDefault();
    const texts = Object.fromEntries(Object.entries(fields).map(([name, [text]]) => [name, text]));
    setResult(undefined);
    void act(async () => setResult(await call('bench', { ...texts, chunk: Number(texts.chunk) })));
  }
  const area = (label: string, field: keyof typeof fields, rows: number) => (
    <label>
      {label}
      <textarea class="code" rows={rows} spellcheck={false} {...bound(fields[field])} />
    </label>
  );
  const choice = (label: string, field: keyof typeof fields, options: string[] = []) => (
    <label>
      {label}
      <select {...bound(fields[field])}>
        <option value="">Recognise</option>
        {options.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
  return (
    <main class="sheet pair">
      <form onSubmit={read}>
        {area('Raw output', 'output', 7)}
        {area('Chat template', 'template', 5)}
        {area('Tools on offer', 'tools', 3)}
        <div class="actions">
          {choice('Parser', 'parser', names?.parsers)}
          {choice('Reasoning', 'reasoningParser', names?.reasoningParsers)}
          <label>
            Chunk size
            <input type="number" min={0} title="0 reads it whole" {...bound(fields.chunk)} />
          </label>
        </div>
        <button type="submit" class="primary">
          Read
        </button>
      </form>
      <section aria-label="Result">
        <Fault text={error} />
        {result ? (
          <Result result={result} />
        ) : (
          <p class="note">Paste what a model wrote, or its chat template, or both.</p>
        )}
      </section>
    </main>
  );
}

function Result({
  result: { parser, reasoningParser, misfit, learned, output, events, problems },
}: {
  result: BenchResult;
}) {
  const lines = events.slice(0, MOST_EVENTS).map(({ type, ...rest }) => {
    const shown = Object.entries(rest).filter(([key]) => key !== 'id' && key !== 'pinned');
    return `${type.padEnd(13)}${shown.map(([, value]) => jsonText(value).replace(/\n */g, ' ')).join(' ')}`;
  });
  return (
    <>
      <h2>
        Read by <code>{parser ?? 'no parser'}</code>{' '}
        {reasoningParser && ['and ', <code key="name">{reasoningParser}</code>]}
      </h2>
      <Fault text={misfit} />
      <Block text={output} />
      <h2>Problems</h2>
      {problems.length > 0 ? <Fault text={problems.join(', ')} /> : <p>None</p>}
      <h2>Events {events.length > MOST_EVENTS && <span class="quiet">the first {MOST_EVENTS}</span>}</h2>
      <Block text={lines.join('\n')} />
      {learned && [<h2 key="title">Learned from the template</h2>, <Block key="format" text={learned} />]}
    </>
  );
}
