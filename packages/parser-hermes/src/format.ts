import { type CallFormat, taggedFormat } from '@tenon/parser-kit';

/** Most models write a newline inside each tag. EXAONE writes none. */
export function hermesFormat(padding: '\n' | ''): CallFormat {
  return taggedFormat({
    opener: '<tool_call>',
    closer: '</tool_call>',
    body: 'json',
    padding,
    separator: '\n',
    // `<` opens a call too, so that another family's body is reported as malformed rather than passing for prose.
    opensBefore: '\\s*[{<]',
    fences: true,
  });
}
