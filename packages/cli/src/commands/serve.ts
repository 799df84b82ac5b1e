import { type JsonObject, TenonError } from '@tenon/core';
import { Command, type ParseOptionsResult } from 'commander';
import { openRuntime } from '../open.ts';
import { addServeFlags, type ServeFlags } from '../serve/flags.ts';
import { listen } from '../serve/listen.ts';
import { adaptVllmFlags } from '../serve/vllm-flags.ts';
import { showWarning } from '../terminal/status.ts';

/** A command that also takes the command line of `vllm serve`. */
class VllmCommand extends Command {
  override parseOptions(given: string[]): ParseOptionsResult {
    const { args, ignored } = adaptVllmFlags(given, (flag) => this.options.some(({ long }) => long === flag));
    for (const flag of ignored) showWarning({ message: `${flag} is a flag of vLLM that has no effect here.` });
    return super.parseOptions(args);
  }
}

export function serveCommand(): Command {
  const command = new VllmCommand('serve')
    .description("serve OpenAI's and Anthropic's APIs, with vLLM's flags and behaviour")
    .argument('[model]', 'a hub id, a folder or a GGUF file');
  return addServeFlags(command).action(async (named: string | undefined, flags: ServeFlags) => {
    const model = chooseModel(named, flags);
    const { enableInReasoning, reasoningParser } = structuredOutputs(flags.structuredOutputsConfig ?? {});
    const runtime = await openRuntime(
      // A server's system messages are its clients', so they reach the disk only on request.
      { logLevel: 'error', prefixCacheBytes: 0, ...(reasoningParser && { reasoningParser }), ...flags, model },
      { defaults: { enableInReasoning, keepToolsInPrompt: flags.excludeToolsWhenToolChoiceNone === false } },
    );
    try {
      await listen(runtime, flags);
    } finally {
      await runtime.dispose();
    }
  });
}

function chooseModel(named: string | undefined, { model, apiKey = [], servedModelName = [] }: ServeFlags) {
  if (named !== undefined && model !== undefined && named !== model) {
    throw new TenonError('invalid_config', `Two models are named: ${named} and ${model}.`, { remedy: 'Name one.' });
  }
  // Otherwise `--api-key KEY MODEL` would serve the default model, with the wanted one's name as a second key.
  if ((named ?? model) === undefined && (apiKey.length > 1 || servedModelName.length > 1)) {
    throw new TenonError('invalid_config', '--api-key and --served-model-name take all the words that follow them.', {
      remedy: 'Name the model before them, or with --model.',
    });
  }
  return named ?? model;
}

function structuredOutputs(config: JsonObject) {
  const entries = Object.entries(config).map(([key, value]) => [key.replaceAll('-', '_'), value] as const);
  const {
    enable_in_reasoning: enableInReasoning = false,
    reasoning_parser: parser,
    ...idle
  } = Object.fromEntries(entries);
  if (typeof enableInReasoning !== 'boolean') {
    throw new TenonError('invalid_config', 'enable_in_reasoning in --structured-outputs-config must be true or false.');
  }
  for (const key of Object.keys(idle)) {
    showWarning({ message: `"${key}" in --structured-outputs-config has no effect here.` });
  }
  return { enableInReasoning, reasoningParser: typeof parser === 'string' ? parser : undefined };
}
