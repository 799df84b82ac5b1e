import { readFile } from 'node:fs/promises';
import { type ModelFiles, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';

/** How the vectors of a text's tokens become one: their mean, or that of the first. */
export type Pooling = 'mean' | 'cls';

/** What sentence-transformers does around a model's graph. */
export interface Recipe {
  pooling: Pooling;
  maxTokens: number;
}

/** Exports that left their recipe behind, by the model that they were made from, whose files these values are from. */
const LEFT_BEHIND: Record<string, Recipe> = {
  'sentence-transformers/all-MiniLM-L6-v2': { pooling: 'mean', maxTokens: 256 },
};
const MODULES = /\.(?:Transformer|Pooling|Normalize)$/;
const POOLINGS: Record<string, Pooling> = { mean: 'mean', mean_tokens: 'mean', cls: 'cls', cls_token: 'cls' };

/** Reads the recipe from a model's files. A wrong pooling gives vectors that look right, so none is guessed. */
export async function recipeOf(
  files: ModelFiles,
  given: { [Key in keyof Recipe]?: Recipe[Key] | undefined },
): Promise<Recipe> {
  const [config, tokenizer, sentence, poolingConfig] = await Promise.all(
    ['config.json', 'tokenizer_config.json', 'sentence_bert_config.json', '1_Pooling/config.json'].map((name) =>
      files.json(name),
    ),
  );
  const refuse = (problem: string, remedy?: string) =>
    new TenonError('unsupported', `${files.id} ${problem}.`, { remedy });
  const hasModules = (await files.list()).some(({ name }) => name === 'modules.json');
  const modules: unknown = hasModules
    ? JSON.parse(new TextDecoder().decode(await readFile(await files.path('modules.json'))))
    : [];
  const other = [modules].flat().find((module) => isObject(module) && !MODULES.test(String(module.type)));
  if (isObject(other)) throw refuse(`has the module ${other.type}, which the embedder does not run`);

  const known = LEFT_BEHIND[String(config?._name_or_path)];
  const modes = Object.entries(poolingConfig ?? {}).flatMap(([key, value]) => {
    if (key === 'pooling_mode') return String(value);
    return key.startsWith('pooling_mode_') && value === true ? key.slice('pooling_mode_'.length) : [];
  });
  const pooling = given.pooling ?? (poolingConfig ? POOLINGS[modes.join()] : known?.pooling);
  if (!pooling && poolingConfig) throw refuse(`pools by ${modes.join(' and ')}, and the embedder only by mean or cls`);
  if (!pooling)
    throw refuse(
      'does not say how its tokens are pooled',
      'Set pooling (--embedding-pooling) to what its model card says.',
    );

  const limits = [config?.max_position_embeddings, tokenizer?.model_max_length].filter(
    (limit) => typeof limit === 'number',
  );
  const most = Math.min(...limits);
  const maxTokens = given.maxTokens ?? Math.min(Number(sentence?.max_seq_length ?? known?.maxTokens ?? most), most);
  if (!Number.isSafeInteger(maxTokens) || maxTokens < 3 || maxTokens > most) {
    throw new TenonError('invalid_config', `For ${files.id}, maxTokens must be a whole number from 3 to ${most}.`);
  }
  return { pooling, maxTokens };
}
