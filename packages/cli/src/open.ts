import {
  createHost,
  createRuntime,
  type HostOptions,
  type PluginHost,
  type Runtime,
  type RuntimeOptions,
} from '@tenon/core';
import { readText } from './files.ts';
import { type EmbeddingFlags, embeddingPlugins } from './flags/embedding-flags.ts';
import { type EngineFlags, embeddedOptions, remotePlugins } from './flags/engine-flags.ts';
import { type ModelFlags, replyDefaults, type TraceFlags } from './flags/model-flags.ts';
import { flaggedPlugins, parserChoice } from './flags/parser-flags.ts';
import { progressBar, showWarning } from './terminal/status.ts';

/** The runtime that the flags describe, with progress and warnings on stderr. `more` adds plugins and options. */
export async function openRuntime(
  flags: ModelFlags & EngineFlags & EmbeddingFlags & TraceFlags,
  more: Partial<RuntimeOptions> = {},
): Promise<Runtime> {
  const defaults = { ...replyDefaults(flags), ...more.defaults };
  return createRuntime({
    ...parserChoice(flags),
    ...more,
    ...(await hostOptions(flags.engineUrl ? withoutWeights(flags) : flags, more)),
    defaults,
  });
}

/** Runs `work` on the flags' plugins, of which only those that it asks for are started. */
export async function withHost<T>(
  flags: ModelFlags & EngineFlags,
  work: (host: PluginHost) => Promise<T>,
  more: Partial<HostOptions> = {},
): Promise<T> {
  const host = createHost(await hostOptions(withoutWeights(flags), more));
  try {
    return await work(host);
  } finally {
    await host.dispose();
  }
}

/** Where no weights are needed, a tokenizer is model enough, and the default model's stop tokens would be wrong. */
function withoutWeights<Flags extends ModelFlags>(flags: Flags): Flags {
  return { ...flags, model: flags.model ?? flags.tokenizer };
}

async function hostOptions(
  flags: ModelFlags & EngineFlags & EmbeddingFlags & TraceFlags,
  more: Partial<HostOptions>,
): Promise<HostOptions> {
  const { standard, standardParsers } = await import('@tenon/standard');
  const chatTemplate = flags.chatTemplate === undefined ? undefined : await templateText(flags.chatTemplate);
  const { model, revision, tokenizer } = flags;
  const plugins = [
    flags.engine === 'openai'
      ? standardParsers()
      : standard(model, { ...embeddedOptions(flags), revision, tokenizer, chatTemplate }),
    await remotePlugins(flags),
    await embeddingPlugins(flags),
    await flaggedPlugins(flags),
    ...(more.plugins ?? []),
    flags.trace === undefined ? [] : (await import('@tenon/trace')).trace(flags.trace),
  ];
  return { logger: flags.logLevel, onProgress: progressBar(), onWarning: showWarning, ...more, plugins };
}

/** The Jinja text that `--chat-template` gives. */
export async function templateText(flag: string): Promise<string> {
  if (flag === 'chatml-tools') return (await import('@tenon/checkpoint')).CHATML_TOOLS_TEMPLATE;
  return /\{[{%]/.test(flag) ? flag : readText(flag);
}
