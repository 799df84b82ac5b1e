/** Controls, format characters (the bidirectional ones too), separators, lone surrogates, and all that draws nothing. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu;

/**
 * The unseen characters that writing needs: joiners and variation selectors, marks of direction and of where a line may
 * break, and the signs that span Arabic numbers. None can steer a terminal, or override the order of letters.
 */
const OF_WRITING =
  /[\p{Join_Control}\p{Variation_Selector}\u00ad\u061c\u180e\u200b\u200e\u200f\u2060\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2]|\u034f/u;

/** The flag of a region such as Scotland, or the start of one. Anywhere else, tag characters are hidden text. */
const FLAG = /\u{1f3f4}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{0,7}\u{e007f}?/u;
const FLAG_OR_UNSEEN = new RegExp(`(${FLAG.source})|${UNSEEN.source}`, 'gu');
const FLAG_AT_END = new RegExp(`${FLAG.source}$`, 'u');

/**
 * Text from a model, a tool or a file, with all that could steer a terminal spelled out as `\u{1b}`. For a piece of a
 * stream, `before` is the end of the text so far.
 */
export function printable(text: string, before = ''): string {
  const flag = FLAG_AT_END.exec(before)?.[0] ?? '';
  return (flag + text)
    .replaceAll('\r\n', '\n')
    .replace(FLAG_OR_UNSEEN, (found, isFlag) =>
      isFlag || '\n\t'.includes(found) || OF_WRITING.test(found) ? found : spelled(found),
    )
    .slice(flag.length);
}

/** Like `printable`, but line breaks and tabs are spelled out too, so that the text cannot pose as a line of Tenon's. */
export function printableProse(text: string): string {
  return printable(text.replace(/[\r\n\t]/g, spelled));
}

/** One line in which nothing can hide, for names and for what somebody is to decide on. */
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
