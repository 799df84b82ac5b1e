import type { Plugin } from '@tenon/core';
import { parserPlugin } from '@tenon/parser-kit';
import { hermesParser } from './parser.ts';

/** Provides the parser `hermes` (also `granite4`): JSON calls between `<tool_call>` tags, as in Qwen, EXAONE, Granite 4 and SmolLM3. */
export function hermes(): Plugin {
  return parserPlugin('hermes', hermesParser());
}
