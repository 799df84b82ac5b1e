import { type CallFormat, taggedFormat, taggedMembers } from '@tenon/parser-kit';

/** GLM-4.5 writes a newline before each call and after the name, each key and each value. GLM-4.7 writes none. */
export function glmFormat(newline: '\n' | ''): CallFormat {
  return taggedFormat({
    opener: '<tool_call>',
    closer: '</tool_call>',
    lead: newline,
    separator: newline,
    // A name stands right after the opener or on the next line; after a space, the opener is only being mentioned.
    opensBefore: '\\w|\\n\\s*\\w|\\s*[{<]',
    fences: true,
    body: {
      beforeArguments: newline,
      syntax: taggedMembers({
        before: '<arg_key>',
        between: `</arg_key>${newline}<arg_value>`,
        after: `</arg_value>${newline}`,
        markers: ['<arg_key>', '</arg_key>', '<arg_value>', '</arg_value>'],
      }),
    },
  });
}
