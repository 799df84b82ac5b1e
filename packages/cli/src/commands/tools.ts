import { createGate, diagnose, type PluginHost, TenonError, TOOL_SOURCE, type Warning } from '@tenon/core';
import { Command } from 'commander';
import { mcpPlugins } from '../agent/terminal-agent.ts';
import { MCP_CONFIG_FLAG } from '../flags/agent-flags.ts';
import { addModelFlags, type ModelFlags, replyDefaults } from '../flags/model-flags.ts';
import { parserChoice } from '../flags/parser-flags.ts';
import { withHost } from '../open.ts';
import { Keyboard } from '../terminal/keyboard.ts';
import { printableJson, printableLine } from '../terminal/printable.ts';
import { showWarning } from '../terminal/status.ts';

interface ToolsFlags extends ModelFlags {
  mcpConfig?: string;
  json?: boolean;
}

const SUMMARY_LENGTH = 60;

export function toolsCommand(): Command {
  const command = new Command('tools')
    .description('list the tools that an MCP config offers, and their cost in tokens; needs no weights')
    .argument('[config]', 'the same as --mcp-config')
    .option(...MCP_CONFIG_FLAG)
    .option('--json', 'print JSON, with whole descriptions and schemas');
  return addModelFlags(command).action(async (file: string | undefined, flags: ToolsFlags) => {
    const config = file ?? flags.mcpConfig;
    if (config === undefined) {
      throw new TenonError('invalid_config', 'No MCP config is named.', { remedy: 'Give --mcp-config FILE.' });
    }
    const plugins = await mcpPlugins(config, new Keyboard());
    const onWarning = (warning: Warning) => {
      showWarning(warning);
      if (warning.code === 'mcp_server_failed') process.exitCode = 1;
    };
    const catalogue = await withHost(flags, (host) => catalogueOf(host, flags), { plugins, onWarning });
    console.log(flags.json ? printableJson(catalogue, 2) : table(catalogue).map(printableLine).join('\n'));
  });
}

async function catalogueOf(host: PluginHost, flags: ModelFlags) {
  const [sources, { costOf, findings }] = await Promise.all([
    host.all(TOOL_SOURCE),
    diagnose(host, { ...parserChoice(flags), defaults: replyDefaults(flags) }),
  ]);
  const unlisted = findings.find(({ code }) => code === 'template_without_tools' || code === 'template_fails');
  if (unlisted) throw new TenonError('template_error', unlisted.message, { remedy: unlisted.remedy });
  const offered = await createGate({ tools: sources, onWarning: host.warn }).tools();
  const tools = offered.map(({ name, description, parameters, origin, needsApproval = false }) => {
    const definition = { name, description, parameters };
    // A second copy costs what the tool does, without the instructions that come with any list of tools.
    return { ...definition, origin, needsApproval, tokens: costOf([definition, definition]) - costOf([definition]) };
  });
  return { tools, tokens: costOf(tools) };
}

function table({ tools, tokens }: Awaited<ReturnType<typeof catalogueOf>>): string[] {
  const width = Math.max('Tool'.length, ...tools.map(({ name }) => name.length));
  const row = (name: string, cost: string, approval: string, summary: string) =>
    [name.padEnd(width), cost.padStart(6), approval.padEnd(8), summary].join('  ').trimEnd();
  return [
    row('Tool', 'Tokens', 'Approval', 'Description'),
    ...tools.map((tool) =>
      row(tool.name, `${tool.tokens}`, tool.needsApproval ? 'asked' : 'none', summaryOf(tool.description)),
    ),
    '',
    `${tools.length} in all, which add ${tokens} tokens to a prompt that lists them all. Of more than 20, each step lists those that fit.`,
  ];
}

function summaryOf(description = ''): string {
  const characters = [...description.trim().replace(/\s+/g, ' ')];
  return characters.length > SUMMARY_LENGTH
    ? `${characters.slice(0, SUMMARY_LENGTH - 3).join('')}...`
    : characters.join('');
}
