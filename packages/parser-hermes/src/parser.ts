import type { Parser } from '@tenon/core';
import { hermesFormat } from './format.ts';

export function hermesParser(): Parser {
  const parser: Parser = {
    names: ['hermes', 'granite4', 'qwen3_json', 'ripple', 'ernie45'],
    ...hermesFormat('\n'),
    recognises: ({ template }) =>
      template.includes('<tool_call>') && /["']name\\?["']/.test(template) && !/<function=|<arg_key>/.test(template),
    forModel({ template }) {
      const unpadded = template.includes('<tool_call>') && !/<tool_call>(?:\\n|\r?\n)/.test(template);
      return { ...parser, ...hermesFormat(unpadded ? '' : '\n') };
    },
  };
  return parser;
}
