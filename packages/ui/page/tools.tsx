import { useEffect, useState } from 'preact/hooks';
import type { Inventory } from '../src/protocol.ts';
import { bound, useDraft } from './draft.ts';
import { useFetched } from './server.ts';
import { Block, Fault, jsonText, Spelled } from './text.tsx';

const REFRESH_MS = 5000;
const ACTIONS = { allow: 'runs unasked', ask: 'asks first', deny: 'never runs' };

export function Tools() {
  const [round, setRound] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setRound((last) => last + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const { value: { servers = [], tools = [] } = {}, error } = useFetched<Inventory>('inventory', round);
  const filter = useDraft('filter');
  const shown = tools.filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(filter[0].toLowerCase()),
  );
  return (
    <main class="sheet">
      <Fault text={error} />
      <h2>Servers</h2>
      {servers.length === 0 && <p class="quiet">There are none. Give --mcp-config.</p>}
      {servers.map(({ server, state, lastError }) => (
        <div key={server} class="server">
          <code class="name">{server}</code> <span class={`status ${state}`}>{state}</span>{' '}
          <span class="quiet">tools: {tools.filter((tool) => tool.server === server).length}</span>
          {lastError && <Block text={lastError} />}
        </div>
      ))}
      <h2>Tools</h2>
      <input type="search" aria-label="Filter the tools" placeholder="Filter" {...bound(filter)} />
      {shown.map(({ name, description = '', parameters = {}, policy }) => (
        <details key={name} class="call">
          <summary>
            <code class="name">{name}</code>
            {policy.map(({ action, source }) => (
              <span key={source}>
                <span class={`status ${action}`}>{ACTIONS[action]}</span> <span class="quiet">by {source}</span>
              </span>
            ))}
          </summary>
          <p class="plain">
            <Spelled text={description} />
          </p>
          <Block text={jsonText(parameters)} />
        </details>
      ))}
    </main>
  );
}
