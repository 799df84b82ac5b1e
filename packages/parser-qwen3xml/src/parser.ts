import type { Parser } from '@tenon/core';
import { functionTagFormat } from './format.ts';

const isMimo = (template: string) => template.includes('<tool_call><function=');

export function qwenParser(): Parser {
  return {
    names: ['qwen3_xml', 'qwen3_coder', 'step3p5', 'step5', 'qwen4', 'granite_toolcall_parser'],
    ...functionTagFormat('\n'),
    recognises: ({ template }) =>
      ['<tool_call>', '<function=', '<parameter='].every((tag) => template.includes(tag)) && !isMimo(template),
  };
}

export function mimoParser(): Parser {
  return { names: ['mimo'], ...functionTagFormat(''), recognises: ({ template }) => isMimo(template) };
}
