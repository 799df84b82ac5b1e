import type { Host, ModelFile, ModelFiles } from '@tenon/core';
import { withMadeFiles } from '../files/made-files.ts';
import type { FileSource } from '../files/model-files.ts';
import { configOf, generationConfigOf, tokenizerConfigOf } from './settings.ts';
import { readParts, tensorIndexOf } from './tensor-index.ts';
import { tokenizerJsonOf } from './tokenizer-json.ts';
import { tokensOf, vocabularyOf } from './tokens.ts';

const TERMS = /^(?:LICEN[CS]E|NOTICE)[^/]*$/i;

/** Presents a GGUF file as the checkpoint that it was converted from, so that no other plugin needs to read one. */
export async function ggufFiles(
  files: ModelFiles,
  source: FileSource,
  parts: readonly ModelFile[],
  host: Host,
): Promise<ModelFiles> {
  const header = await readParts(source, parts);
  const { metadata } = header;
  const kept = [...parts, ...(await files.list()).filter(({ name }) => TERMS.test(name))];
  const made = {
    'config.json': () => configOf(metadata),
    'generation_config.json': () => generationConfigOf(metadata),
    'tokenizer.json': () => tokenizerJsonOf(metadata),
    'tokenizer_config.json': () => tokenizerConfigOf(metadata),
    'vocab.json': () => vocabularyOf(tokensOf(metadata).filter(({ kind }) => kind === 'normal')),
    'gguf.json': () => tensorIndexOf(source, header),
  };
  return withMadeFiles(
    files.id,
    kept.map((file) => ({ file, from: files })),
    made,
    host,
  );
}
