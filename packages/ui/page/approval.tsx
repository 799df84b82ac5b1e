import type { ApprovalRequest } from '@tenon/core';
import { bound, useDraft } from './draft.ts';
import { call, useAction } from './server.ts';
import { Block, Fault, jsonText, Spelled } from './text.tsx';

/** A call with all of its arguments. Nothing here takes the focus, so that no key that was meant for a message answers. */
export function Approval({ id, request }: { id: string; request: ApprovalRequest }) {
  const { name, origin, agents, description, arguments: args } = request;
  const [reason, edit] = [useDraft(`reason ${id}`), useDraft(`edit ${id}`, jsonText(args))];
  const [editing, setEditing] = useDraft(`editing ${id}`);
  const { act, error } = useAction();
  // The second half of a double click could land on the next card.
  const button = (label: string, answer: object, kind = '') => (
    <button
      type="button"
      class={kind}
      onClick={({ detail }) => detail < 2 && act(() => call('answer', { id, answer }))}
    >
      {label}
    </button>
  );
  return (
    <section class="card" aria-label="Approval needed">
      <h2>
        Run{' '}
        <code>
          <Spelled text={origin?.name ?? name} />
        </code>
        {origin && (
          <>
            {' on the server '}
            <code>
              <Spelled text={origin.server} />
            </code>
          </>
        )}
        ?
      </h2>
      {agents && <p class="quiet">For the sub-agent {agents.join(' > ')}</p>}
      {description && <p class="quiet clipped">{description}</p>}
      {editing ? (
        <label>
          Arguments
          <textarea class="code" rows={12} spellcheck={false} {...bound(edit)} />
        </label>
      ) : (
        <Arguments args={args} />
      )}
      <Fault text={error} />
      <div class="actions">
        {editing
          ? button('Run as edited', { type: 'edit', text: edit[0] }, 'primary')
          : button('Approve', { type: 'approve' }, 'primary')}
        {!editing && button('Always in this run', { type: 'approve', scope: 'run' })}
        <button type="button" onClick={() => setEditing(editing ? '' : 'yes')}>
          {editing ? 'Back' : 'Edit'}
        </button>
        <input aria-label="Reason for denying" placeholder="Reason for denying (optional)" {...bound(reason)} />
        {button('Deny', { type: 'deny', reason: reason[0].trim() || undefined })}
      </div>
    </section>
  );
}

/** A string is shown as its own lines, and is labelled, so that it cannot pass for another value. */
function Arguments({ args }: { args: ApprovalRequest['arguments'] }) {
  const entries = Object.entries(args);
  if (entries.length === 0) return <p>It has no arguments.</p>;
  const describe = (text: string) =>
    text.includes('\n') ? `text, ${text.split('\n').length} lines` : `text, ${[...text].length} characters`;
  return (
    <dl>
      {entries.map(([key, value]) => (
        <div key={key}>
          <dt>
            <code>
              <Spelled text={JSON.stringify(key).slice(1, -1)} />
            </code>{' '}
            {typeof value === 'string' && <span class="quiet">{describe(value)}</span>}
          </dt>
          <dd>
            <Block text={typeof value === 'string' ? value : jsonText(value)} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
