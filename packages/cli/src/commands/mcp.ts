import { Command } from 'commander';
import { accountCommands } from '../mcp/accounts.ts';

export function mcpCommand(): Command {
  const command = new Command('mcp').description('sign in to MCP servers, or serve the gate in front of them');
  for (const subcommand of accountCommands()) command.addCommand(subcommand);
  return command;
}
