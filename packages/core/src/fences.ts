/** How a text stands to Markdown's code fences. It is finite, so that grammars and readers can follow the same rule. */
export interface Fence {
  /** The marks that opened the fence which the text is in, or `''` outside one. */
  readonly opener: string;
  /** Whether anything stood before those marks. Only then may anything stand before the closing ones. */
  readonly indented: boolean;
  /** Where on its line the text is: in the margin, in the opening marks, in the rest of their line, or elsewhere. */
  readonly place: 'margin' | 'opener' | 'info' | 'text';
  /** The marks just read, if they may yet open or close a fence. */
  readonly marks: string;
}

/** The start of a text. */
export const NO_FENCE: Fence = { opener: '', indented: false, place: 'margin', marks: '' };

/** What may stand before a fence on its line: indentation, and the marks of lists and block quotes. */
export const FENCE_MARGIN = ' \t>-*+.0123456789';

const OUTSIDE: Fence = { ...NO_FENCE, place: 'text' };
const OPENERS = ['```', '````', '~~~'];

/** The state after one more character. */
export function fenceAfter(fence: Fence, character: string): Fence {
  const { opener, indented, place } = fence;
  if (character === '\n') return opener ? { opener, indented, place: 'margin', marks: '' } : NO_FENCE;
  if (place === 'text') return fence;
  if (place === 'opener') {
    if (!opener.endsWith(character)) return { ...fence, place: 'info' };
    return OPENERS.includes(opener + character) ? { ...fence, opener: opener + character } : fence;
  }

  const marks = fence.marks + character;
  const inMargin = place === 'margin' && fence.marks === '' && FENCE_MARGIN.includes(character);
  if (opener) {
    if (marks === opener) return OUTSIDE;
    if (opener.startsWith(marks)) return { ...fence, marks };
    return { ...fence, marks: '', place: place === 'info' || (inMargin && indented) ? place : 'text' };
  }
  if (inMargin) return { ...fence, indented: true };
  if (OPENERS.includes(marks)) return { opener: marks, indented, place: 'opener', marks: '' };
  return OPENERS.some((one) => one.startsWith(marks)) ? { ...fence, marks } : OUTSIDE;
}
