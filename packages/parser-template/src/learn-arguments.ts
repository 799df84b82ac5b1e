import type { Json, MemberSyntax, ValueSyntax } from '@tenon/core';
import { PYTHON_ARGUMENTS, taggedMembers } from '@tenon/parser-kit';
import { around, dropEnd, sharedStart } from './pieces.ts';
import { KEYS, Unlearned, VALUES } from './probes.ts';

/** How a template spells arguments, and the text that it makes of the probe's. */
export interface LearnedArguments {
  kind: 'json' | 'bare keys' | 'python' | 'tags';
  syntax: ValueSyntax;
  text: string;
}

const [[K1, K2], [V1, V2]] = [KEYS, VALUES];
const JSON_OBJECT = new RegExp(String.raw`\{\s*"${K1}"\s*:\s*"${V1}"\s*,\s*"${K2}"\s*:\s*"${V2}"\s*\}`);
const BARE_KEYS = new RegExp(String.raw`\{${K1}:( ?)(\S+)${V1}\2, ?${K2}: ?\2${V2}\2\}`);
const KEYWORDS = new RegExp(`(?<=\\()${K1}=(["'])${V1}\\1, ?${K2}=\\1${V2}\\1(?=\\))`);
const SAMPLES = { null: null, boolean: true, number: 12345, array: ['item', true], object: { inner: 1 } };
const SPELLED = /null|None|[Tt]rue|12345|\[\s*["']item|\{\s*["']inner/;

/** `print` gives a call whose first argument is this value, or by default a string. */
export function learnArguments(print: (first?: Json) => string): LearnedArguments {
  const call = print();
  const [json] = JSON_OBJECT.exec(call) ?? [];
  if (json) {
    const whitespace = json.includes('\n') ? 'bounded' : json.includes(' ') ? 'spaced' : 'none';
    return { kind: 'json', syntax: { whitespace }, text: json };
  }
  const [bare, space, delimiter] = BARE_KEYS.exec(call) ?? [];
  if (bare) {
    const stringDelimiter = delimiter === '"' ? undefined : delimiter;
    const syntax = { bareKeys: true, stringDelimiter, whitespace: space ? 'spaced' : 'none' } as const;
    return { kind: 'bare keys', syntax, text: bare };
  }
  const [keywords] = KEYWORDS.exec(call) ?? [];
  return keywords ? { kind: 'python', syntax: PYTHON_ARGUMENTS, text: keywords } : learnTags(call, print);
}

function learnTags(call: string, print: (first: Json) => string): LearnedArguments {
  const [head = '', beforeString = '', middle = '', again, tail = ''] = around(call, K1, V1, K2, V2) ?? [];
  const before = middle.slice(middle.lastIndexOf('<'));
  const gap = dropEnd(middle, before.length);
  const after = sharedStart(gap, tail);
  if (middle.includes(K1)) throw new Unlearned('how arguments are spelled, since each key is a tag of its own');
  if (
    !before.startsWith('<') ||
    !head.endsWith(before) ||
    again !== beforeString ||
    after.trim() !== gap.trim() ||
    !after.trim()
  ) {
    throw new Unlearned('how arguments are spelled: not as JSON, as Python keywords, or as tagged keys and values');
  }

  const printed = Object.entries(SAMPLES).map(([type, value]) => {
    const text = around(print(value), K1, K2)?.[1] ?? '';
    // A template may leave a null out.
    const at = text.lastIndexOf('>', text.search(new RegExp(`>\\s*(?:${SPELLED.source})`))) + 1;
    const layout = /^\s*/.exec(text.slice(at))?.[0].length ?? 0;
    return { type, between: text.slice(0, at + layout), value: text.slice(at + layout) };
  });
  const of = (type: string) => printed.find((one) => one.type === type);
  const between = of('number')?.between ?? '';
  if (!of('number')?.value.startsWith('12345') || !of('array')?.value.startsWith('[')) {
    throw new Unlearned('how values other than strings are spelled');
  }
  const differing = printed.filter((one) => one.between && one.between !== between);
  const members: Partial<MemberSyntax> = {
    ...(differing.length > 0 && { betweenByType: Object.fromEntries(differing.map((one) => [one.type, one.between])) }),
    ...(gap !== after && { separator: gap.slice(after.length) }),
  };
  const syntax = taggedMembers({
    before,
    between,
    after,
    ...(beforeString !== between && { beforeString }),
    python: of('array')?.value.includes("'")
      ? 'values'
      : of('boolean')?.value.startsWith('True')
        ? 'booleans'
        : undefined,
  });
  const text = before + K1 + beforeString + V1 + middle + K2 + beforeString + V2 + after;
  return { kind: 'tags', syntax: { ...syntax, members: { ...syntax.members, ...members } }, text };
}
