import type { Step, StepDetail, StepSummary } from '../src/protocol.ts';
import { useFetched } from './server.ts';
import { Block, describeDecision, Fault, jsonText, Spelled } from './text.tsx';

const PHASES = { prompt: 'Prompt', writing: 'Writing', waiting: 'Waiting', tools: 'Tools' } as const;
const phases = Object.keys(PHASES) as (keyof typeof PHASES)[];
const duration = (ms: number) => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);

/** The step that `route` names, or else the latest. */
export function Inside({ route, version }: { route: URLSearchParams; version: number }) {
  const { value: steps, error } = useFetched<StepSummary[]>('steps', version);
  const isNamed = ({ id, runId, step }: StepSummary) =>
    route.has('id') ? route.get('id') === `${id}` : route.get('run') === runId && route.get('step') === `${step}`;
  const shown = route.has('id') || route.has('run') ? steps?.find(isNamed) : steps?.at(-1);
  const detail = useFetched<StepDetail>(shown && `steps/${shown.id}`, shown && JSON.stringify(shown.ms));
  return (
    <div class="split">
      <nav class="side" aria-label="Steps">
        {steps?.toReversed().map(({ id, time, step, title, ms }) => (
          <a key={id} href={`#screen=inside&id=${id}`} aria-current={id === shown?.id}>
            <span class="clipped">{title || 'An empty reply'}</span>
            <span class="quiet">
              {step && `Step ${step}, `}
              {new Date(time).toLocaleTimeString()}
            </span>
            <Bar ms={ms} />
          </a>
        ))}
      </nav>
      <main class="sheet">
        <Fault text={error ?? detail.error} />
        {steps && !shown && (
          <p class="note">
            {steps.length > 0
              ? 'That step is not finished, or no longer kept.'
              : 'Each step appears here once the model has replied.'}
          </p>
        )}
        {detail.value && <Detail step={detail.value} />}
      </main>
    </div>
  );
}

function Bar({ ms }: Pick<Step, 'ms'>) {
  return (
    <span class="bar" aria-hidden="true">
      {phases.map((phase) => (
        <span key={phase} class={`phase-${phase}`} style={{ flexGrow: ms[phase] }} />
      ))}
    </span>
  );
}

function Detail({ step }: { step: StepDetail }) {
  const { ms, prompt, isExact, tools, raw, parse, error, decisions, results } = step;
  const { promptTokens, cachedTokens, completionTokens } = parse?.usage ?? {};
  return (
    <>
      <h2>Timeline</h2>
      <Bar ms={ms} />
      <ul class="legend">
        {phases.map((phase) => (
          <li key={phase}>
            <span class={`phase-${phase}`} /> {PHASES[phase]} {duration(ms[phase])}
          </li>
        ))}
      </ul>
      <h2>Prompt</h2>
      <p class="quiet">
        {parse && `${promptTokens} tokens, of which the ${cachedTokens} that are shaded came from the cache. `}
        {!isExact && 'The markers and the shading are estimated from the text.'}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a block that scrolls must be within the keyboard's reach */}
      <pre class="prompt" tabIndex={0}>
        {prompt.map(({ text, isMarker, isCached }, index) => (
          <span key={index} class={`${isMarker ? 'marker' : ''} ${isCached ? 'cached' : ''}`}>
            <Spelled text={text} />
          </span>
        ))}
      </pre>
      <h2>Tools offered</h2>
      <ul class="chips">
        {tools.length === 0 && <li>None</li>}
        {tools.map(({ name, tokens }) => (
          <li key={name}>
            <code>{name}</code> {tokens && <span class="quiet">{tokens} tokens</span>}
          </li>
        ))}
      </ul>
      <div class="pair">
        <div>
          <h2>Raw reply {parse && <span class="quiet">{completionTokens} tokens</span>}</h2>
          <Block text={raw} />
        </div>
        <div>
          <h2>Parse</h2>
          <Fault text={error?.message ?? parse?.problems.join(', ')} />
          {parse && <Block text={jsonText({ ...parse.message, finishReason: parse.finishReason })} />}
        </div>
      </div>
      {decisions.length > 0 && <h2>Decisions and results</h2>}
      {decisions.map((record, index) => (
        <div key={index}>
          <p>
            <code>{record.name}</code>: {describeDecision(record)}. {record.reason}
          </p>
          {results
            .filter(({ call }) => call.id === record.callId)
            .map(({ call, content }) => (
              <Block key={call.id} text={content} />
            ))}
        </div>
      ))}
    </>
  );
}
