import type { RunOptions } from '@tenon/core';
import type { Command } from 'commander';
import { addEmbeddingFlags, type EmbeddingFlags } from './embedding-flags.ts';
import { addEngineFlags, type EngineFlags } from './engine-flags.ts';
import { addGateFlags, type GateFlags } from './gate-flags.ts';
import { addModelFlags, type ModelFlags, TRACE_FLAG, type TraceFlags } from './model-flags.ts';
import { number, repeated, wholeNumber } from './values.ts';

/** The flags of the commands that run an agent. */
export interface AgentFlags extends ModelFlags, EngineFlags, EmbeddingFlags, GateFlags, TraceFlags {
  mcpConfig?: string;
  pin?: string[];
  allTools?: boolean;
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

export function addAgentFlags(command: Command, { session = true } = {}): Command {
  if (session) command.option('--session <name>', 'keep the conversation on disk under this name, and go on with it');
  addGateFlags(command.option(...MCP_CONFIG_FLAG))
    .option('--pin <tool>', 'of more than 20 tools, always offer this one, named as for --allow', repeated)
    .option('--all-tools', 'offer every tool at every step, however many there are')
    .option('--parallel-tool-calls', 'let a reply make several calls (default: one a step)')
    .option('--max-steps <count>', 'the most replies in a run (default: 20)', wholeNumber(1))
    .option('--max-tokens <count>', 'the longest reply (default: the rest of the context)', wholeNumber(1))
    .option('--temperature <number>', 'above 0, tokens are sampled (default: as the checkpoint asks, or 0)', number)
    .option(...TRACE_FLAG)
    .option('--seed <number>', 'makes sampling repeatable', wholeNumber(0));
  addEmbeddingFlags(command, 'to choose tools by meaning too');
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
  const { system, maxSteps, maxTokens, temperature, seed, parallelToolCalls = false, pin, allTools } = flags;
  const toolSelection = allTools ? false : { pin };
  return { system, maxSteps, maxTokens, parallelToolCalls, toolSelection, sampling: { temperature, seed } };
}
