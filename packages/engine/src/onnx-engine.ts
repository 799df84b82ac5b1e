import { CONSTRAINT_COMPILER, CONTRACT_VERSION, ENGINE, MODEL_FILES, type Plugin, TOKENIZER } from '@tenon/core';
import { EmbeddedEngine } from './embedded-engine.ts';
import { reopener } from './open-forward.ts';
import { checkEngineOptions, type OnnxEngineOptions } from './options.ts';
import { PrefixStore } from './prefixes/prefix-store.ts';

const PREFIX_CACHE_BYTES = 2 * 2 ** 30;

/**
 * Runs the checkpoint in this process, on ONNX Runtime in a worker thread. It enforces grammars when a plugin such as
 * `constraints()` is present.
 */
export function onnxEngine(options: OnnxEngineOptions = {}): Plugin {
  checkEngineOptions(options);
  return {
    name: 'onnx-engine',
    contract: CONTRACT_VERSION,
    setup(host) {
      host.provide(ENGINE, async (services) => {
        const files = await services.get(MODEL_FILES);
        const tokenizer = await services.get(TOKENIZER);
        const compiler = await services.find(CONSTRAINT_COMPILER);
        const open = reopener(files, {
          ...options,
          progress: (progress) => host.progress(progress),
          warn: (warning) => host.warn(warning),
          signal: host.signal,
        });
        const { prefixCacheBytes = PREFIX_CACHE_BYTES } = options;
        const store = prefixCacheBytes > 0 ? new PrefixStore(options, prefixCacheBytes) : undefined;
        const engine = await EmbeddedEngine.start({ open, tokenizer, compiler, store }, options);
        host.onDispose(() => engine.close());
        return engine;
      });
    },
  };
}
