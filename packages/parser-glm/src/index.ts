import type { Plugin } from '@tenon/core';
import { parserPlugin } from '@tenon/parser-kit';
import { glmParser } from './parser.ts';

/** Provides the parsers `glm45` (GLM-4.5 and 4.6) and `glm47`. */
export function glm(): Plugin {
  return parserPlugin('glm', glmParser('glm45'), glmParser('glm47'));
}
