import type { ChatSettings, JsonObject, StrictLevel } from '@tenon/core';
import { type Command, Option } from 'commander';
import { addParserFlags, type ParserFlags } from './parser-flags.ts';
import { jsonObject, wholeNumber } from './values.ts';

/** The flags that say which model, and how it is written to and read from. */
export interface ModelFlags extends ParserFlags {
  model?: string | undefined;
  revision?: string;
  tokenizer?: string;
  chatTemplate?: string;
  defaultChatTemplateKwargs?: JsonObject;
  toolStrictLevel?: StrictLevel;
  keyOrder?: 'any' | 'schema';
  reasoningBudget?: number;
  logLevel?: 'silent' | 'error' | 'warn' | 'info' | 'debug' | 'trace';
}

/** The flag of the commands whose replies can be traced. */
export interface TraceFlags {
  trace?: string;
}

export const TRACE_FLAG = [
  '--trace <file>',
  "add each step's prompt, raw reply, decisions and times to this file",
] as const;

export const TOKENIZER_FLAG = [
  '--tokenizer <id|path>',
  "a hub id, a folder or a tokenizer.json in place of the model's tokenizer",
] as const;

export function addModelFlags(command: Command): Command {
  const choice = (flags: string, description: string, choices: string[]) =>
    new Option(flags, description).choices(choices);
  command
    .optionsGroup('Model:')
    .option('--model <id|path>', 'a hub id, a folder or a GGUF file (default: ibm-granite/granite-4.0-350m)')
    .option('--revision <revision>', 'a branch, tag or commit on the hub')
    .option(...TOKENIZER_FLAG)
    .option('--chat-template <file|text|chatml-tools>', "a Jinja template in place of the checkpoint's")
    .option('--default-chat-template-kwargs <json>', 'variables for the chat template', jsonObject)
    .addOption(
      choice('--tool-strict-level <level>', 'how much of a call is constrained', ['auto', 'function', 'parameter']),
    )
    .addOption(choice('--key-order <order>', 'the order of keys in pinned arguments', ['any', 'schema']))
    .option('--reasoning-budget <tokens>', 'close a thought after so many tokens', wholeNumber(0))
    .addOption(choice('--log-level <level>', 'log to stderr', ['silent', 'error', 'warn', 'info', 'debug', 'trace']));
  return addParserFlags(command);
}

/** The settings that the flags and vLLM's environment variable give to every reply. */
export function replyDefaults(flags: ModelFlags): ChatSettings {
  return {
    templateVariables: flags.defaultChatTemplateKwargs,
    strictLevel: flags.toolStrictLevel,
    keyOrder: flags.keyOrder,
    reasoningBudget: flags.reasoningBudget,
    enforceStrictTools: !/^(?:false|0)$/i.test(process.env.VLLM_ENFORCE_STRICT_TOOL_CALLING ?? ''),
  };
}
