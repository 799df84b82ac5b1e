import type { Parser } from '@tenon/core';
import { callsInContent, lateSystemAsUser } from '@tenon/parser-kit';
import { hermesFormat } from './format.ts';

export function hermesParser(): Parser {
  const parser: Parser = {
    names: ['hermes', 'granite4'],
    ...hermesFormat('\n'),
    recognises: ({ template }) =>
      template.includes('<tool_call>') && /["']name\\?["']/.test(template) && !/<function=|<arg_key>/.test(template),
    forModel({ template }) {
      const unpadded = template.includes('<tool_call>') && !/<tool_call>(?:\\n|\r?\n)/.test(template);
      const format = hermesFormat(unpadded ? '' : '\n');
      if (template.includes('tool_calls')) return { ...parser, ...format };
      // SmolLM3's template prints only the content of a past turn, and drops a system message after the first.
      return {
        ...parser,
        ...format,
        reshapeHistory: (input) => ({
          ...input,
          messages: callsInContent(lateSystemAsUser(input.messages), format.writeCalls),
        }),
      };
    },
  };
  return parser;
}
