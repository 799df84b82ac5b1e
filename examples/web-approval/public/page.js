// All that comes from the model or a tool is set as text, never as markup.
const [start, stop, log, status, template] = ['start', 'stop', 'log', 'status', 'call'].map((id) =>
  document.getElementById(id),
);
const cards = new Map();
let events;

/** The run is named in the address, so a reload finds it again. */
const runPath = () => `runs/${encodeURIComponent(location.hash.slice(1))}`;

/** JSON in which nothing can hide: invisible and bidirectional characters are written as escapes. */
function visibleJson(value) {
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const unseen = /[\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u007f-\u009f]/gu;
  return JSON.stringify(value, null, 2).replace(unseen, (character) => character.split('').map(escaped).join(''));
}

async function send(method, path, body = {}) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

/** An event handler whose failure is shown in `place`. */
const reportingTo = (place, work) => async (event) => {
  event.preventDefault();
  place.textContent = '';
  await work().catch((error) => place.replaceChildren(error.message));
};

function addCard({ id, name, arguments: args }) {
  const card = log.appendChild(template.content.firstElementChild.cloneNode(true));
  const [title, shown, form, outcome] = card.children;
  title.textContent = name;
  shown.textContent = args;
  cards.set(id, { shown, form, outcome });
}

function ask({ id, arguments: args }) {
  const { shown, form, outcome } = cards.get(id);
  const { edited, reason, approve, deny } = form.elements;
  const original = visibleJson(args);
  const isEdited = () => edited.value !== original;
  const answer = (decide) => reportingTo(outcome, async () => send('POST', `approvals/${id}`, decide()));
  shown.textContent = original;
  edited.value = original;
  edited.oninput = () => approve.replaceChildren(isEdited() ? 'Approve the edit' : 'Approve');
  approve.onclick = answer(() =>
    isEdited() ? { type: 'edit', arguments: JSON.parse(edited.value) } : { type: 'approve' },
  );
  deny.onclick = answer(() => ({ type: 'deny', reason: reason.value || undefined }));
  form.onsubmit = (event) => event.preventDefault();
  form.hidden = false;
}

function finish(message) {
  events?.close();
  for (const { form } of cards.values()) form.hidden = true;
  stop.hidden = true;
  status.textContent = message;
}

function show(event) {
  switch (event.type) {
    case 'text':
      if (log.lastElementChild?.tagName !== 'P') log.append(document.createElement('p'));
      return log.lastElementChild.append(event.text);
    case 'call':
      return addCard(event.call);
    case 'approval-request':
      return ask(event.request);
    case 'decision':
      return cards.get(event.record.callId).form.toggleAttribute('hidden', true);
    case 'tool-start':
      return cards.get(event.id).shown.replaceChildren(visibleJson(event.arguments));
    case 'tool-result':
      return cards.get(event.call.id).outcome.replaceChildren(event.content);
    case 'done':
      return finish(`Finished: ${event.result.status}`);
    case 'failed':
      return finish(event.message);
  }
}

function watch() {
  finish('');
  cards.clear();
  log.replaceChildren();
  if (!location.hash) return;
  events = new EventSource(`${runPath()}/events`);
  events.onopen = () => {
    stop.hidden = false;
    status.textContent = 'Running';
  };
  events.onmessage = ({ data }) => show(JSON.parse(data));
  events.onerror = () =>
    finish(
      events.readyState === EventSource.CLOSED
        ? 'The server does not know this run.'
        : 'The connection was lost. Reload to try again.',
    );
}

start.onsubmit = reportingTo(status, async () => {
  location.hash = (await send('POST', 'runs', { task: start.elements.task.value })).id;
});
stop.onclick = reportingTo(status, () => send('DELETE', runPath()));
window.onhashchange = watch;
watch();
