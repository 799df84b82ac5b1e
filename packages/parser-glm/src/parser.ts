import type { Parser } from '@tenon/core';
import { glmFormat } from './format.ts';

export function glmParser(name: 'glm45' | 'glm47'): Parser {
  const compact = name === 'glm47';
  return {
    names: compact ? [name] : [name, 'ling3', 'poolside_v1'],
    ...glmFormat(compact ? '' : '\n'),
    recognises: ({ template }) =>
      template.includes('<arg_key>') && template.includes('</arg_key><arg_value>') === compact,
    stopTokens: ['<|observation|>', '<|user|>'],
  };
}
