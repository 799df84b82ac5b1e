import type { Plugin } from '@tenon/core';
import { parserPlugin } from '@tenon/parser-kit';
import { mimoParser, qwenParser } from './parser.ts';

/** Provides the parsers `qwen3_xml` (also `qwen3_coder` and `step3p5`) and `mimo`: calls in `<function=...>` tags. */
export function qwen3xml(): Plugin {
  return parserPlugin('qwen3xml', qwenParser(), mimoParser());
}
