const WORD = String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}`;
const [IN_WORD, NOT_IN_WORD] = [`[${WORD}]`, `[^${WORD}]`];
const CLASS_ESCAPES = new Map(
  Object.entries({ w: WORD, d: '\\p{Nd}', D: '\\P{Nd}', s: '\\p{White_Space}', S: '\\P{White_Space}' }),
);
const SPELLINGS = new Map(
  Object.entries({
    '(?P<': '(?<',
    '(?s)': '',
    '\\A': '^',
    '\\Z': '$',
    '\\z': '$',
    $: '(?=\\n?$)',
    '\\w': IN_WORD,
    '\\W': NOT_IN_WORD,
    '\\b': `(?:(?<=${IN_WORD})(?!${IN_WORD})|(?<!${IN_WORD})(?=${IN_WORD}))`,
    '\\B': `(?:(?<=${IN_WORD})(?=${IN_WORD})|(?<!${IN_WORD})(?!${IN_WORD}))`,
    '{': '\\{',
    '}': '\\}',
    ']': '\\]',
  }),
);
const PIECE = /\\[pP]\{[^}]*\}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?P<|\(\?s\)|\{(?:\d+|\d*,\d*)\}|./gsu;

/** Respells a Python regular expression for JavaScript's flags `su`. What has no counterpart then fails to parse. */
export function fromPython(pattern: string): string {
  return pattern.replace(PIECE, (piece) => {
    const spelling = SPELLINGS.get(piece);
    if (spelling !== undefined) return spelling;
    if (piece.startsWith('{')) return piece.replace('{,', '{0,');
    if (piece.length > 1 && piece.startsWith('[')) return `[${piece.slice(1, -1).replace(/\\.|\]/gsu, character)}]`;
    return piece.startsWith('\\') ? character(piece) : piece;
  });
}

/** Python lets any punctuation be escaped, and JavaScript only its own. */
function character(piece: string): string {
  const [escaped = ''] = piece.replace(/^\\/, '');
  return (
    CLASS_ESCAPES.get(escaped) ?? (/[a-z\d]/i.test(escaped) ? piece : `\\u{${escaped.codePointAt(0)?.toString(16)}}`)
  );
}
