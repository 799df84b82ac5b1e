import type { Parser } from '@tenon/core';
import { lateSystemAsUser } from '@tenon/parser-kit';
import { functionTagFormat } from './format.ts';

const isMimo = (template: string) => template.includes('<tool_call><function=');

export function qwenParser(): Parser {
  const parser: Parser = {
    names: ['qwen3_xml', 'qwen3_coder', 'step3p5'],
    ...functionTagFormat('\n'),
    recognises: ({ template }) =>
      ['<tool_call>', '<function=', '<parameter='].every((tag) => template.includes(tag)) && !isMimo(template),
    // Qwen3.5's template refuses a system message after the first.
    forModel: ({ template }) =>
      template.includes('System message must be at the beginning')
        ? { ...parser, reshapeHistory: (input) => ({ ...input, messages: lateSystemAsUser(input.messages) }) }
        : parser,
  };
  return parser;
}

export function mimoParser(): Parser {
  return { names: ['mimo'], ...functionTagFormat(''), recognises: ({ template }) => isMimo(template) };
}
