// A small model's summary drops what the user said in passing, such as an account's number, so their words are quoted.
import { startOf } from './sizes.ts';

const SAID = 'The user said: ';
const NOTES = 'Notes: ';

/** A summary's two parts. */
export interface Summary {
  quotes: string[];
  /** What the model wrote. */
  notes: string;
}

/** The notes come last and behind a label, so that nothing in them is read back as a quote. */
export function writeSummary({ quotes, notes }: Summary): string {
  return [...quotes.map((quote) => SAID + quote), NOTES + notes].join('\n');
}

export function readSummary(text: string): Summary {
  const lines = text.split('\n');
  const end = lines.findIndex((line) => !line.startsWith(SAID));
  const quotes = lines.slice(0, end).map((line) => line.slice(SAID.length));
  return { quotes, notes: lines.slice(end).join('\n').slice(NOTES.length) };
}

/** As many texts as fit in `size` characters, in order. Those go first whose words the others have too, then the oldest. */
export function chooseQuotes(texts: readonly string[], size: number): string[] {
  const lines = texts.map((text) =>
    startOf(text, size * 0.6)
      .replace(/\s+/g, ' ')
      .trim(),
  );
  // Of equal texts the last stays, since it may take back what was said between them.
  const quotes = [...new Set(lines.reverse())].reverse().map((text, index) => {
    return { text, index, words: [...new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu))] };
  });
  const counts = new Map<string, number>();
  for (const word of quotes.flatMap(({ words }) => words)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const scored = quotes.map(({ text, index, words }) => {
    const news = words.reduce((sum, word) => sum + 1 / (counts.get(word) ?? 1), 0);
    return { text, index, worth: news / Math.sqrt(SAID.length + text.length) };
  });
  let left = size;
  const kept = scored
    .sort((one, other) => other.worth - one.worth || other.index - one.index)
    .filter(({ text }) => {
      const fits = SAID.length + text.length < left;
      if (fits) left -= SAID.length + text.length + 1;
      return fits;
    });
  return kept.sort((one, other) => one.index - other.index).map(({ text }) => text);
}
