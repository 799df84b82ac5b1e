import type { Plugin } from '@tenon/core';
import { parserPlugin } from '@tenon/parser-kit';
import { harmonyParser } from './parser.ts';

/** Provides the parser `openai`: the Harmony messages of gpt-oss. It separates reasoning itself. */
export function openai(): Plugin {
  return parserPlugin('openai', harmonyParser());
}
