import type { RunOptions } from '@tenon/core';
import type { Command } from 'commander';
import { addEngineFlags, type EngineFlags } from './engine-flags.ts';
import { addModelFlags, type ModelFlags, TRACE_FLAG, type TraceFlags } from './model-flags.ts';
import { number, repeated, wholeNumber } from './values.ts';

/** The flags of the commands that run an agent. */
export interface AgentFlags extends ModelFlags, EngineFlags, TraceFlags {
  mcpConfig?: string;
  allow?: string[];
  parallelToolCalls?: boolean;
  maxSteps?: number;
  maxTokens?: number;
  temperature?: number;
  seed?: number;
  system?: string;
  session?: string;
}

/** The flags of the commands that run an agent once. */
export interface RunFlags extends AgentFlags {
  json?: boolean;
  pauseTo?: string;
}

export const MCP_CONFIG_FLAG = [
  '--mcp-config <file>',
  'MCP servers, as Claude Desktop, Cursor or VS Code lists them',
] as const;
export const SYSTEM_FLAG = ['--system <text>', 'a system message'] as const;

export function addAgentFlags(command: Command): Command {
  command
    .option(...MCP_CONFIG_FLAG)
    .option('--session <name>', 'keep the conversation on disk under this name, and go on with it')
    .option('--allow <tool>', "run a tool unasked: its server's name for it, the prefixed name or a glob", repeated)
    .option('--parallel-tool-calls', 'let a reply make several calls (default: one a step)')
    .option('--max-steps <count>', 'the most replies in a run (default: 20)', wholeNumber(1))
    .option('--max-tokens <count>', 'the longest reply (default: the rest of the context)', wholeNumber(1))
    .option('--temperature <number>', 'above 0, tokens are sampled (default: as the checkpoint asks, or 0)', number)
    .option(...TRACE_FLAG)
    .option('--seed <number>', 'makes sampling repeatable', wholeNumber(0));
  return addEngineFlags(addModelFlags(command));
}

export function addRunFlags(command: Command): Command {
  command
    .option('--json', 'write the events to stdout as JSON Lines')
    .option('--pause-to <file>', 'in place of asking, save the run here and exit with code 3');
  return addAgentFlags(command);
}

/** The defaults suit a small model, which strays when sampled, and guesses the result of a call that it has not awaited. */
export function runOptions(flags: AgentFlags): RunOptions {
  const { system, maxSteps, maxTokens, temperature, seed, parallelToolCalls = false, allow = [] } = flags;
  const rules = allow.map((tool) => ({ action: 'allow' as const, tool }));
  return { system, maxSteps, maxTokens, parallelToolCalls, rules, sampling: { temperature, seed } };
}
