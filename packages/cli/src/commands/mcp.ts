import { Command } from 'commander';
import { accountCommands } from '../mcp/accounts.ts';
import { gatewayCommand } from '../mcp/serve.ts';

export function mcpCommand(): Command {
  const command = new Command('mcp').description('sign in to MCP servers, or serve the gate in front of them');
  for (const subcommand of [gatewayCommand(), ...accountCommands()]) command.addCommand(subcommand);
  return command;
}
