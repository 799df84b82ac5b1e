import type { ParserChoice, Plugin } from '@tenon/core';
import type { Command } from 'commander';
import { loadPlugins } from './load-plugin.ts';
import { repeated } from './values.ts';

/** The flags that choose parsers and bring plugins. */
export interface ParserFlags {
  toolCallParser?: string;
  reasoningParser?: string;
  toolParserPlugin?: string[];
  reasoningParserPlugin?: string[];
  plugin?: string[];
}

export function addParserFlags(command: Command): Command {
  return command
    .optionsGroup('Parsers:')
    .option('--tool-call-parser <name>', "a parser's name, or none (default: recognised from the chat template)")
    .option('--reasoning-parser <name>', "a parser's name, or none (default: recognised from the chat template)")
    .option('--tool-parser-plugin <path|package>', 'load a tool call parser', repeated)
    .option('--reasoning-parser-plugin <path|package>', 'load a reasoning parser', repeated)
    .option('--plugin <path|package>', 'load any plugin', repeated)
    .optionsGroup('Options:');
}

export function parserChoice(flags: ParserFlags): ParserChoice {
  const choice = (name: string | undefined) => (name === 'none' ? false : name || undefined);
  return { toolCallParser: choice(flags.toolCallParser), reasoningParser: choice(flags.reasoningParser) };
}

/** The plugins that the flags name. A module that brings both kinds of parser may be named by both flags. */
export async function flaggedPlugins(flags: ParserFlags): Promise<Plugin[]> {
  const specifiers = [flags.toolParserPlugin, flags.reasoningParserPlugin, flags.plugin].flatMap((list) => list ?? []);
  return (await Promise.all([...new Set(specifiers)].map(loadPlugins))).flat();
}
