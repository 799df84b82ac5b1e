import { type Plugin, TenonError } from '@tenon/core';
import type { DeviceChoice, OnnxEngineOptions, WeightFormat } from '@tenon/engine';
import type { RemoteServer } from '@tenon/engine-remote';
import { type Command, Option } from 'commander';
import { showWarning } from '../terminal/status.ts';
import type { ModelFlags } from './model-flags.ts';
import { size, wholeNumber } from './values.ts';

/** The flags that say what runs the model. */
export interface EngineFlags {
  engine?: 'embedded' | 'openai' | RemoteServer;
  engineUrl?: string;
  engineApiKey?: string;
  engineModel?: string;
  engineStallTimeout?: number;
  maxModelLen?: number | 'auto';
  device?: DeviceChoice;
  threads?: number;
  weights?: WeightFormat;
  onnxFile?: string;
  maxNumSeqs?: number;
  kvCacheMemoryBytes?: number;
  prefixCacheBytes?: number;
}

export function addEngineFlags(command: Command): Command {
  const engines = ['embedded', 'vllm', 'sglang', 'llama-server', 'openai'];
  const sizeOrAuto = (text: string) => (['auto', '-1'].includes(text) ? 'auto' : size(text));
  return command
    .optionsGroup('Engine:')
    .addOption(
      new Option('--engine <engine>', 'what runs the model; openai is any chat endpoint (default: embedded)').choices(
        engines,
      ),
    )
    .option('--engine-url <url>', "a remote engine's address")
    .addOption(new Option('--engine-api-key <key>', "a remote engine's key").env('TENON_ENGINE_API_KEY'))
    .option('--engine-model <name>', "a remote engine's name for the model")
    .option(
      '--engine-stall-timeout <seconds>',
      "the longest wait for a remote engine's next token (default: 120)",
      wholeNumber(1),
    )
    .option('--max-model-len <tokens>', 'lower the context length', sizeOrAuto)
    .addOption(deviceOption())
    .option('--threads <count>', 'threads for a forward pass (default: one a core)', wholeNumber(1))
    .addOption(weightsOption())
    .option('--onnx-file <name>', "run this ONNX export among the model's files")
    .option('--max-num-seqs <count>', 'replies that are generated together', wholeNumber(1))
    .option('--kv-cache-memory-bytes <size>', 'the budget of the KV cache, such as 2G', size)
    .option(
      '--prefix-cache-bytes <size>',
      "the most to keep on disk of system messages' and tools' state (default: 2G, and 0 for serve)",
      (text) => (text === '0' ? 0 : size(text)),
    )
    .optionsGroup('Options:');
}

export function deviceOption(): Option {
  const devices: DeviceChoice[] = ['auto', 'cpu', 'gpu'];
  return new Option('--device <device>', 'what the embedded engine runs on (default: auto)').choices(devices);
}

export function weightsOption(): Option {
  const formats: WeightFormat[] = ['int8', 'int4', 'float32'];
  return new Option('--weights <format>', 'the format of the weights (default: int8 if it fits, or int4)').choices(
    formats,
  );
}

export function embeddedOptions(flags: EngineFlags): OnnxEngineOptions {
  const { threads, weights, onnxFile, maxNumSeqs: maxSequences, kvCacheMemoryBytes: kvCacheBytes } = flags;
  return {
    device: flags.device,
    threads,
    weights,
    onnxFile,
    maxSequences,
    kvCacheBytes,
    prefixCacheBytes: flags.prefixCacheBytes,
    contextLength: contextLengthOf(flags),
  };
}

const EMBEDDED_ONLY = {
  device: '--device',
  threads: '--threads',
  weights: '--weights',
  onnxFile: '--onnx-file',
  maxNumSeqs: '--max-num-seqs',
  kvCacheMemoryBytes: '--kv-cache-memory-bytes',
  prefixCacheBytes: '--prefix-cache-bytes',
} satisfies Partial<Record<keyof EngineFlags, string>>;

const NOT_FOR_ENDPOINTS = {
  revision: '--revision',
  tokenizer: '--tokenizer',
  chatTemplate: '--chat-template',
  toolStrictLevel: '--tool-strict-level',
  keyOrder: '--key-order',
} satisfies Partial<Record<keyof ModelFlags, string>>;

/** The remote engine or chat endpoint that the flags name, if any. Warns of the flags that it does not read. */
export async function remotePlugins(flags: EngineFlags & ModelFlags): Promise<Plugin[]> {
  const { engine: server = 'embedded', engineUrl: url, engineApiKey: apiKey, engineModel: servedModel } = flags;
  if (server === 'embedded' && !url) return [];
  if (server === 'embedded' || !url) {
    throw new TenonError('invalid_config', 'A remote engine needs both its kind and its address.', {
      remedy: 'Give --engine vllm, sglang, llama-server or openai, together with --engine-url.',
    });
  }
  for (const [key, flag] of Object.entries(EMBEDDED_ONLY)) {
    if (flags[key as keyof EngineFlags])
      showWarning({ message: `${flag} is for the embedded engine, and has no effect on ${server}.` });
  }
  const stallTimeoutMs = flags.engineStallTimeout && flags.engineStallTimeout * 1000;
  const shared = { url, apiKey, stallTimeoutMs, contextLength: contextLengthOf(flags) };
  if (server !== 'openai')
    return [(await import('@tenon/engine-remote')).remoteEngine({ server, servedModel, ...shared })];
  for (const [key, flag] of Object.entries(NOT_FOR_ENDPOINTS)) {
    if (key in flags)
      showWarning({ message: `${flag} has no effect on a chat endpoint, which writes its own prompts.` });
  }
  return [(await import('@tenon/endpoint')).chatEndpoint({ model: servedModel ?? flags.model, ...shared })];
}

const contextLengthOf = ({ maxModelLen }: EngineFlags) => (maxModelLen === 'auto' ? undefined : maxModelLen);
