import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ggufFile } from '../../../support/gguf-file.ts';
import { folderWith } from './support.ts';

export const METADATA = {
  'general.architecture': 'llama',
  'llama.context_length': 512,
  'tokenizer.ggml.model': 'gpt2',
  'tokenizer.ggml.pre': 'qwen2',
  'tokenizer.ggml.tokens': [
    'a',
    'b',
    'Ġ',
    '1',
    'ab',
    '11',
    'Ġab',
    '<|im_end|>',
    '<tool_call>',
    '<|endoftext|>',
    '[PAD10]',
  ],
  'tokenizer.ggml.token_type': [1, 1, 1, 1, 1, 1, 1, 3, 4, 3, 5],
  'tokenizer.ggml.merges': ['a b', '1 1', 'Ġ ab'],
  'tokenizer.ggml.eos_token_id': 7,
  'tokenizer.chat_template': '{{ messages[0].content }}{{ eos_token }}',
};

export const vector = (name, more = {}) => ({ name, shape: [8], data: new Float32Array(8).fill(2), ...more });
export const tinyGguf = (changes = {}, tensors = [vector('a.weight')]) =>
  ggufFile({ ...METADATA, ...changes }, tensors);

/** Resolves to the path of a file that lasts for one test. */
export async function saved(bytes, name = 'model.gguf') {
  const path = join(await folderWith(), name);
  await writeFile(path, bytes);
  return path;
}
