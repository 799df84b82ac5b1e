import type { Plugin } from '@tenon/core';
import { parserPlugin } from '@tenon/parser-kit';
import { deepseekParsers } from './parser.ts';

/** Provides the parsers `deepseek_v3`, `deepseek_v31`, `deepseek_v32` and `deepseek_v4`. */
export function deepseek(): Plugin {
  return parserPlugin('deepseek', ...deepseekParsers());
}
