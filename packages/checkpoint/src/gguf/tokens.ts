import { TenonError } from '@tenon/core';
import { damagedGguf, type Metadata } from './metadata.ts';

/** By their numbers in `tokenizer.ggml.token_type`, from 1. */
const KINDS = ['normal', 'unknown', 'control', 'user', 'unused', 'byte'] as const;

export interface Token {
  id: number;
  text: string;
  kind: (typeof KINDS)[number];
}

export function unknownTokenizer({ file }: Metadata, what: string): TenonError {
  return new TenonError('unsupported_model', `The tokenizer cannot be rebuilt from ${file}, which has ${what}.`, {
    remedy: 'Name the original model, or its tokenizer.json, with --tokenizer or the tokenizer option.',
  });
}

/** The vocabulary, by id. A file may have none. */
export function tokensOf(metadata: Metadata): Token[] {
  const texts = metadata.list('tokenizer.ggml.tokens', 'string') ?? [];
  const types = metadata.list('tokenizer.ggml.token_type', 'number');
  if (types && types.length !== texts.length) {
    throw damagedGguf(metadata.file, `it has ${texts.length} tokens and ${types.length} token types`);
  }
  return texts.map((text, id) => ({ id, text, kind: KINDS[(types?.[id] ?? 1) - 1] ?? 'unused' }));
}

/** The token of a role such as `eos`. */
export function namedToken(metadata: Metadata, tokens: readonly Token[], role: string): Token | undefined {
  return tokens[metadata.get(`tokenizer.ggml.${role}_token_id`, 'number') ?? -1];
}

/** Ids by text. Of two tokens with one text, the first counts. */
export function vocabularyOf(tokens: readonly Token[]): Record<string, number> {
  const vocabulary: Record<string, number> = Object.create(null);
  for (const { text, id } of tokens) vocabulary[text] ??= id;
  return vocabulary;
}
