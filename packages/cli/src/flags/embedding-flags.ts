import { type Plugin, TenonError } from '@tenon/core';
import { type Command, Option } from 'commander';

/** The flags that add an embedding model. */
export interface EmbeddingFlags {
  embeddingModel?: string;
  embeddingPooling?: 'mean' | 'cls';
}

/** `use` says what the command does with the model. */
export function addEmbeddingFlags(command: Command, use: string): Command {
  return command
    .option('--embedding-model <id|dir>', `an ONNX export, such as Xenova/all-MiniLM-L6-v2, ${use}`)
    .addOption(new Option('--embedding-pooling <kind>', 'for a model whose files do not say').choices(['mean', 'cls']));
}

export async function embeddingPlugins({
  embeddingModel,
  embeddingPooling: pooling,
}: EmbeddingFlags): Promise<Plugin[]> {
  if (embeddingModel !== undefined)
    return (await import('@tenon/standard')).standardEmbedder(embeddingModel, { pooling });
  if (pooling) throw new TenonError('invalid_config', '--embedding-pooling needs --embedding-model.');
  return [];
}
