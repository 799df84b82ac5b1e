import type { Parser } from '@tenon/core';
import type { CallFormat } from '@tenon/parser-kit';
import { CALLS_BEGIN, DSML, dsmlFormat, fencedFormat, plainFormat } from './format.ts';
import { historyFor } from './history.ts';

export function deepseekParsers(): Parser[] {
  const formats = {
    deepseek_v3: fencedFormat(),
    deepseek_v31: plainFormat(),
    deepseek_v32: dsmlFormat('function_calls'),
    deepseek_v4: dsmlFormat('tool_calls'),
  };
  return Object.entries(formats).map(([name, format]) => parserOf(name, format));
}

function parserOf(name: string, format: CallFormat): Parser {
  const parser: Parser = {
    names: [name],
    ...format,
    recognises: ({ template }) => versionOf(template) === name,
    // Another family's template, named by mistake, is left alone so that the start-up check can report it.
    forModel: ({ template }) =>
      versionOf(template) ? { ...parser, reshapeHistory: historyFor(template, format) } : parser,
  };
  return parser;
}

function versionOf(template: string): string | undefined {
  // V4.1 has a space in its tags, and a parser of its own.
  if (template.includes(DSML) && !template.includes(' invoke name='))
    return template.includes('function_calls>') ? 'deepseek_v32' : 'deepseek_v4';
  if (template.includes(CALLS_BEGIN)) return template.includes('```json') ? 'deepseek_v3' : 'deepseek_v31';
  return undefined;
}
