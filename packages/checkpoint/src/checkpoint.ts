import {
  CHAT_TEMPLATE,
  CONTRACT_VERSION,
  checkOptions,
  GENERATION_DEFAULTS,
  type KnownOptions,
  MODEL_FILES,
  type Plugin,
  TOKENIZER,
} from '@tenon/core';
import type { CacheOptions } from './files/cached-models.ts';
import { openModelFiles } from './files/model-files.ts';
import { loadGenerationDefaults } from './generation-defaults.ts';
import { loadChatTemplate } from './template/chat-template.ts';
import { loadTokenizer } from './tokenizer/tokenizer.ts';

/** Where a checkpoint comes from, and what overrides it. */
export interface CheckpointOptions extends CacheOptions {
  /** A branch, tag or commit on the hub. `id@revision` says the same. The default is `main`. */
  revision?: string | undefined;
  /** Jinja text to use in place of the checkpoint's own chat template. */
  chatTemplate?: string | undefined;
  /** A hub id, a folder or a `tokenizer.json` whose tokenizer, and chat template if it has one, replace the model's. */
  tokenizer?: string | undefined;
}

const KNOWN: KnownOptions<CheckpointOptions> = {
  cacheDir: 'string',
  revision: 'string',
  chatTemplate: 'string',
  tokenizer: 'string',
};

/**
 * Provides a model's files, tokenizer, chat template and generation defaults, from a Hugging Face hub id, a folder
 * or a GGUF file. Nothing is read or fetched until it is asked for.
 */
export function checkpoint(model: string, options: CheckpointOptions = {}): Plugin {
  checkOptions('checkpoint()', options, KNOWN);
  return {
    name: 'checkpoint',
    contract: CONTRACT_VERSION,
    setup(host) {
      host.provide(MODEL_FILES, () => openModelFiles(model, options, host));
      host.provide(TOKENIZER, async (services) => loadTokenizer(await services.get(MODEL_FILES)));
      host.provide(CHAT_TEMPLATE, async (services) =>
        loadChatTemplate(await services.get(MODEL_FILES), options.chatTemplate),
      );
      host.provide(GENERATION_DEFAULTS, async (services) =>
        loadGenerationDefaults(await services.get(MODEL_FILES), () => services.get(TOKENIZER)),
      );
    },
  };
}
