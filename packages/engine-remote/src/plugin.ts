import {
  CHAT_TEMPLATE,
  CONSTRAINT_COMPILER,
  CONTRACT_VERSION,
  ENGINE,
  type Engine,
  GENERATION_DEFAULTS,
  type Host,
  MODEL_FILES,
  type Plugin,
  type Services,
  TOKENIZER,
} from '@tenon/core';
import { Connection } from './connection.ts';
import { RemoteEngine } from './engine.ts';
import { createExporter } from './grammars.ts';
import { type RemoteEngineOptions, type Settings, settingsOf } from './options.ts';
import { probeGrammars } from './start-up/grammar-probe.ts';
import { findServedModel } from './start-up/served-model.ts';
import { serverOn } from './start-up/server.ts';
import { probeTokenizer } from './start-up/tokenizer-probe.ts';

/**
 * Runs the model on a vLLM, SGLang or llama.cpp server. Tenon still renders the prompt and reads the reply, so the
 * checkpoint's tokenizer and template are fetched, but never its weights.
 *
 * Start-up fails if the server has another tokenizer, or does not enforce grammars.
 *
 * @example
 * plugins: [checkpoint('Qwen/Qwen3-8B'), remoteEngine({ server: 'vllm', url }), constraints(), hermes()]
 */
export function remoteEngine(options: RemoteEngineOptions): Plugin {
  const settings = settingsOf(options);
  return {
    name: 'remote-engine',
    contract: CONTRACT_VERSION,
    setup: (host) => host.provide(ENGINE, (services) => connect(settings, host, services)),
  };
}

async function connect(given: Settings, host: Host, services: Services): Promise<Engine> {
  const connection = new Connection(given);
  host.onDispose(() => connection.close());
  const server = serverOn(connection, given, host);
  const settings = { ...given, dialect: { ...given.dialect, ...(await given.dialect.adapt?.(server.askIfOffered)) } };
  const [files, tokenizer, template, defaults, compiler] = await Promise.all([
    services.get(MODEL_FILES),
    services.get(TOKENIZER),
    services.find(CHAT_TEMPLATE),
    services.find(GENERATION_DEFAULTS),
    services.find(CONSTRAINT_COMPILER),
  ]);
  const remote = { host, settings, connection, tokenizer, ...(await findServedModel(server, settings, files, host)) };

  // The other markers are mostly reserved places, which converters rename or drop.
  const stopIds = defaults?.stopIds ?? [];
  const markersInUse = new Map(
    [...tokenizer.vocabulary.markers]
      .filter(([text, { id }]) => stopIds.includes(id) || template?.source.includes(text))
      .map(([text, { id }]) => [text, id]),
  );
  await probeTokenizer(server, remote, markersInUse);
  const probed = compiler && (await probeGrammars(remote, compiler, markersInUse, stopIds));
  host.logger.info({ model: remote.model, contextLength: remote.contextLength }, `Connected to ${connection.label}`);
  return probed ? new RemoteEngine(probed.remote, createExporter(compiler, probed.barred)) : new RemoteEngine(remote);
}
