import type { Plugin } from '@tenon/core';
import { parserPlugin } from '@tenon/parser-kit';
import { llama3Parser } from './parser.ts';

/** Provides the parser `llama3_json` (also `llama4_json`): the bare JSON calls of Llama 3.1, 3.2 and 3.3. */
export function llama3(): Plugin {
  return parserPlugin('llama3', llama3Parser());
}
