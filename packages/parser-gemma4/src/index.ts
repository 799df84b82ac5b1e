import type { Plugin } from '@tenon/core';
import { parserPlugin } from '@tenon/parser-kit';
import { gemma4Parser } from './parser.ts';

/** Provides the parser `gemma4`. */
export function gemma4(): Plugin {
  return parserPlugin('gemma4', gemma4Parser());
}
