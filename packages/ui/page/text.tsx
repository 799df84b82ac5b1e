import type { Decided } from '../src/protocol.ts';

/** All that draws nothing, passes for a plain space, or changes the order of what is drawn. */
const UNSEEN = /((?![\n\t ])[\p{Cc}\p{Cf}\p{Z}\p{Cs}\p{Default_Ignorable_Code_Point}])/gu;

/** Text in which nothing can hide. */
export function Spelled({ text }: { text: string }) {
  const spell = (character: string) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  return <>{text.split(UNSEEN).map((part, index) => (index % 2 ? <mark key={index}>{spell(part)}</mark> : part))}</>;
}

/** Indented JSON with the unseen characters escaped. */
export function jsonText(value: unknown): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, 2).replace(UNSEEN, (character) => character.split('').map(escaped).join(''));
}

export function Block({ text }: { text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a block that scrolls must be within the keyboard's reach
    <pre tabIndex={0}>
      <Spelled text={text} />
    </pre>
  );
}

export function Fault({ text }: { text: string | undefined }) {
  return text ? (
    <p class="fault" role="alert">
      {text}
    </p>
  ) : null;
}

const VERBS = {
  allow: 'Allowed',
  edit: 'Edited',
  deny: 'Denied',
  invalid: 'Refused',
  pause: 'Paused',
  withdrawn: 'Withdrawn',
};
const DECIDERS = {
  validation: 'by validation',
  rule: 'by rule',
  default: 'by default',
  person: 'by a person',
  'earlier-approval': 'by an earlier approval',
  hook: 'by a hook',
};

export function describeDecision({ decision, by, rule }: Decided): string {
  const named = [rule?.server, rule?.tool].filter(Boolean).join(' ');
  const which = by === 'rule' && rule ? ` ${rule.index + 1}${named && ` (${named})`}` : '';
  return `${VERBS[decision]} ${DECIDERS[by]}${which}`;
}
