import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Bench } from './bench.tsx';
import { Inside } from './inside.tsx';
import { useLive } from './server.ts';
import { Talk } from './talk.tsx';
import { Tools } from './tools.tsx';

const SCREENS = { talk: 'Talk', inside: 'Inside', tools: 'Tools', bench: 'Parser bench' };

/** The address says what is shown. A link that names no conversation keeps the one that this tab had. */
function currentRoute(): URLSearchParams {
  const route = new URLSearchParams(location.hash.slice(1));
  const conversation = route.get('conversation') ?? sessionStorage.getItem('conversation');
  if (conversation) {
    sessionStorage.setItem('conversation', conversation);
    route.set('conversation', conversation);
  }
  return route;
}

function App() {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => addEventListener('hashchange', () => setRoute(currentRoute())), []);
  const { overview, items, isGone } = useLive(
    route.get('conversation') ?? undefined,
    (route.get('screen') ?? 'talk') === 'talk',
  );
  const { conversations = [], questions = [], model, trace, stepsVersion = 0 } = overview ?? {};
  const shown = conversations.find(({ key }) => key === route.get('conversation'));
  const latest = conversations[0]?.key;
  const [opened, setOpened] = useState(false);
  useEffect(() => {
    if (opened || !latest) return;
    setOpened(true);
    if (shown) return;
    sessionStorage.setItem('conversation', latest);
    route.delete('conversation');
    history.replaceState(null, '', `#${route}`);
    setRoute(currentRoute());
  }, [latest]);
  useEffect(() => {
    document.title = questions.length > 0 ? `(${questions.length}) Tenon` : 'Tenon';
  }, [questions.length]);

  const screens = Object.entries(SCREENS).filter(([name]) => !trace || name === 'inside' || name === 'bench');
  const [screen] = screens.find(([name]) => name === route.get('screen')) ?? screens[0] ?? [];
  return (
    <>
      <header>
        <h1>Tenon</h1>
        <nav aria-label="Screens">
          {screens.map(([name, label]) => (
            <a key={name} href={`#screen=${name}`} aria-current={name === screen}>
              {label}
              {name === 'talk' && questions.length > 0 && <span class="status waiting">{questions.length}</span>}
            </a>
          ))}
        </nav>
        <span class="quiet clipped">{model ?? trace}</span>
      </header>
      {isGone && (
        <p class="gone" role="alert">
          The server has gone. What you typed is kept in this tab. A restarted server prints a new address.
        </p>
      )}
      {overview && screen === 'talk' && shown && <Talk overview={overview} shown={shown} items={items} />}
      {overview && screen === 'inside' && <Inside route={route} version={stepsVersion} />}
      {overview && screen === 'tools' && <Tools />}
      {overview && screen === 'bench' && <Bench />}
    </>
  );
}

render(<App />, document.body);
