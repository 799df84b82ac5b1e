/** Controls, format characters (the bidirectional ones too), separators, lone surrogates, and all that draws nothing. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu;

/** Text from a model, a tool or a file, with all that could steer a terminal or hide in it spelled out as `\u{1b}`. */
export function printable(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNSEEN, (character) => ('\n\t'.includes(character) ? character : spelled(character)));
}

/** Like `printable`, but line breaks and tabs are spelled out too, so that the text cannot pose as a line of Tenon's. */
export function printableLine(text: string): string {
  return text.replace(UNSEEN, spelled);
}

/** One line of JSON that reads back as `value`, and is safe on a terminal. */
export function printableJson(value: unknown, indent?: number): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, indent).replace(UNSEEN, (character) =>
    character === '\n' ? character : character.split('').map(escaped).join(''),
  );
}

function spelled(character: string): string {
  return { '\n': '\\n', '\t': '\\t', '\r': '\\r' }[character] ?? `\\u{${character.codePointAt(0)?.toString(16)}}`;
}
