import type { Elicitation } from '@tenon/mcp-bridge';
import { useDraft } from './draft.ts';
import { call, useAction } from './server.ts';
import { Block, Fault, Spelled } from './text.tsx';

type Value = string | number | boolean | string[];
type Choice = string | { const: string; title?: string };
interface Choices {
  enum?: Choice[];
  oneOf?: Choice[];
  anyOf?: Choice[];
}
interface FieldSchema extends Choices {
  type?: string;
  title?: string;
  description?: string;
  default?: Value;
  items?: Choices;
}

/** A server's question. A page that it names is only shown, for the person to open. */
export function ServerForm({ id, request }: { id: string; request: Elicitation }) {
  const { properties = {}, required = [] } = (request.mode === 'form' ? request.schema : {}) as {
    properties?: Record<string, FieldSchema>;
    required?: string[];
  };
  const fields = Object.entries(properties);
  const defaults = fields.map(([name, field]) => [
    name,
    field.default ?? (field.type === 'boolean' && required.includes(name) ? false : undefined),
  ]);
  const [draft, setDraft] = useDraft(`form ${id}`, JSON.stringify(Object.fromEntries(defaults)));
  const typed: Record<string, Value | undefined> = JSON.parse(draft);
  const { act, error } = useAction();
  const answer = (action: string, content?: object) => act(() => call('answer', { id, answer: { action, content } }));

  function accept(event: Event): void {
    event.preventDefault();
    const content = fields.flatMap(([name, { type }]) => {
      const value = Object.hasOwn(typed, name) ? typed[name] : '';
      const isNumber = (type === 'number' || type === 'integer') && Number.isFinite(Number(value));
      return value === '' ? [] : [[name, isNumber ? Number(value) : value]];
    });
    void answer('accept', Object.fromEntries(content));
  }
  return (
    <form class="card" aria-label="A server asks" onSubmit={accept}>
      <h2>
        The server <code>{request.server}</code> asks
      </h2>
      <p class="plain">
        <Spelled text={request.message} />
      </p>
      {request.mode === 'url' && [
        <p key="hint">Open this page yourself if you trust it:</p>,
        <Block key="url" text={request.url} />,
      ]}
      {fields.map(([name, field]) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: Field is the control
        <label key={name}>
          {field.title ?? name} {required.includes(name) && <span class="quiet">(required)</span>}{' '}
          <span class="quiet">{field.description}</span>
          <Field
            field={field}
            value={Object.hasOwn(typed, name) ? typed[name] : undefined}
            set={(value) => setDraft(JSON.stringify({ ...typed, [name]: value }))}
          />
        </label>
      ))}
      <Fault text={error} />
      <div class="actions">
        <button type="submit" class="primary">
          {request.mode === 'url' ? 'I have been there' : 'Answer'}
        </button>
        <button type="button" onClick={() => answer('decline')}>
          Decline
        </button>
      </div>
    </form>
  );
}

function Field({ field, value, set }: { field: FieldSchema; value: Value | undefined; set(value: Value): void }) {
  if (field.type === 'boolean')
    return (
      <input type="checkbox" checked={value === true} onInput={({ currentTarget }) => set(currentTarget.checked)} />
    );
  const listed = field.items ?? field;
  const choices = listed.enum ?? listed.oneOf ?? listed.anyOf;
  if (!choices) return <input value={String(value ?? '')} onInput={({ currentTarget }) => set(currentTarget.value)} />;
  const multiple = field.type === 'array';
  const chosen = (select: HTMLSelectElement) =>
    multiple ? [...select.selectedOptions].map((option) => option.value) : select.value;
  return (
    <select multiple={multiple} onInput={({ currentTarget }) => set(chosen(currentTarget))}>
      {!multiple && <option value="" />}
      {choices.map((choice) => {
        const { const: key, title = key } = typeof choice === 'object' ? choice : { const: choice };
        return (
          <option key={key} value={key} selected={[value].flat().includes(key)}>
            {title}
          </option>
        );
      })}
    </select>
  );
}
