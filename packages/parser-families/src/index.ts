import type { Plugin } from '@tenon/core';
import { parserPlugin } from '@tenon/parser-kit';
import { CODE_FAMILIES } from './code-families.ts';
import { familyParser } from './family.ts';
import { JSON_FAMILIES } from './json-families.ts';
import { TAGGED_FAMILIES } from './tagged-families.ts';

/** Provides the parsers that are only a description: those of Kimi, MiniMax, Seed-OSS, Hunyuan, Cohere and others. */
export function families(): Plugin {
  return parserPlugin('families', ...[...JSON_FAMILIES, ...TAGGED_FAMILIES, ...CODE_FAMILIES].map(familyParser));
}
