import type { Plugin } from '@tenon/core';
import { parserPlugin } from '@tenon/parser-kit';
import { pythonicParser } from './parser.ts';

/** Provides the parser `pythonic` (also `llama4_pythonic`): a Python list of calls, which is never evaluated. */
export function pythonic(): Plugin {
  return parserPlugin('pythonic', pythonicParser());
}
