import { type CallFormat, taggedFormat, taggedMembers } from '@tenon/parser-kit';

/** Qwen puts every tag and every value on a line of its own. MiMo writes no newlines, so its values are not trimmed. */
export function functionTagFormat(newline: '\n' | ''): CallFormat {
  return taggedFormat({
    opener: '<tool_call>',
    closer: '</tool_call>',
    padding: newline,
    separator: newline,
    opensBefore: '\\s*[{<]',
    fences: true,
    // Qwen3-Coder-30B often leaves the opener out after prose.
    openerOptional: true,
    body: {
      beforeName: '<function=',
      beforeArguments: `>${newline}`,
      afterArguments: '</function>',
      syntax: taggedMembers({
        before: '<parameter=',
        between: `>${newline}`,
        after: `${newline}</parameter>${newline}`,
        python: 'booleans',
      }),
    },
  });
}
