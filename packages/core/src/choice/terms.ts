import { stemmer } from 'stemmer';

/** Words that say nothing of a task. In a catalogue they are rare, so BM25 would take them for telling. */
const FILLERS = new Set(
  `a about also am an and another any are as at be been but by can could did do does else for from had has have he hello
  her hi him his how i if in into is it its just kindly let like may me might much my need no not now of ok okay on one
  or other our please s same she should so some t than thank thanks that the their them then there these they this those
  to too us want was we were what when where which who why will with would yes you your`.split(/\s+/),
);
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

/** The words by which a text is found: `listOpenIssues`, `list_open_issues` and "listing open issues" give the same. */
export function termsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
  return (plain.match(/[\p{L}\p{M}\p{N}]{1,200}/gu) ?? [])
    .flatMap(partsOf)
    .map((word) => word.toLowerCase())
    .filter((word) => !FILLERS.has(word) && !/^\d+$/.test(word))
    .map(stemmer);
}

/** A word in mixed case counts whole too, so that "github" finds `GitHub`. */
function partsOf(word: string): string[] {
  if (UNSPACED.test(word)) return Array.from(segmenter.segment(word), ({ segment }) => segment);
  const parts = word.split(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u);
  return parts.length > 1 ? [word, ...parts] : parts;
}
