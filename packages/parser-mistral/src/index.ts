import type { Plugin } from '@tenon/core';
import { parserPlugin } from '@tenon/parser-kit';
import { mistralParser } from './parser.ts';

/** Provides the parser `mistral`, which reads all three forms of `[TOOL_CALLS]`. */
export function mistral(): Plugin {
  return parserPlugin('mistral', mistralParser());
}
