/** What Python counts as whitespace. JavaScript adds U+FEFF, and lacks U+001C to U+001F and U+0085. */
const WHITESPACE = String.raw`\p{White_Space}\x1c-\x1f`;
const SPACE = new RegExp(`[${WHITESPACE}]`, 'u');
const WORD = new RegExp(`[^${WHITESPACE}]+`, 'gu');
const BREAKS = String.raw`\n\r\v\f\x1c-\x1e\x85\u2028\u2029`;
const LINE = new RegExp(`([^${BREAKS}]*)(?:\\r\\n|[${BREAKS}]|$)`, 'g');

/** Python's `strip`, `lstrip` and `rstrip`. */
export function strip(text: string, side: 'start' | 'end' | 'both' = 'both', characters?: string): string {
  const set = characters === undefined ? undefined : new Set(characters);
  const goes = (character: string) => (set ? set.has(character) : SPACE.test(character));
  const widthAt = (index: number) => ((text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1);
  let [start, end] = [0, text.length];
  while (side !== 'end' && start < end && goes(text.slice(start, start + widthAt(start)))) start += widthAt(start);
  while (side !== 'start' && start < end && goes(text.slice(end - widthAt(end - 2), end))) end -= widthAt(end - 2);
  return text.slice(start, end);
}

/** Python's `split`. With no separator it cuts at runs of whitespace. A negative limit is none. */
export function split(text: string, separator: string | undefined, limit: number): string[] {
  if (separator !== undefined) {
    const parts = text.split(separator);
    return limit < 0 || parts.length <= limit ? parts : [...parts.slice(0, limit), parts.slice(limit).join(separator)];
  }
  const words: string[] = [];
  for (const match of text.matchAll(WORD)) {
    if (words.length === limit) return [...words, text.slice(match.index)];
    words.push(match[0]);
  }
  return words;
}

/** Python's `splitlines`. */
export function splitLines(text: string, keepEnds = false): string[] {
  return [...text.matchAll(LINE)].filter(([whole]) => whole).map(([whole, line = '']) => (keepEnds ? whole : line));
}

/** Python's `capitalize`. */
export function capitalize(text: string): string {
  const [first = ''] = text;
  return first.toUpperCase() + text.slice(first.length).toLowerCase();
}

/** The text backwards, by code point. */
export function reverse(text: string): string {
  return [...text].reverse().join('');
}

/** Jinja's `escape`. */
export function escapeHtml(text: string): string {
  const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&#34;', "'": '&#39;' };
  return text.replace(/[&<>"']/g, (character) => entities[character] ?? character);
}
