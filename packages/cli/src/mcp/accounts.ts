import type { McpAccountOptions } from '@tenon/mcp-bridge';
import { Command } from 'commander';
import { askInput } from '../agent/ask-for-server.ts';
import { MCP_CONFIG_FLAG } from '../flags/agent-flags.ts';
import { wholeNumber } from '../flags/values.ts';
import { Keyboard } from '../terminal/keyboard.ts';
import { printableLine } from '../terminal/printable.ts';
import { showWarning } from '../terminal/status.ts';

interface AccountFlags {
  mcpConfig: string;
  scope?: string;
  callbackPort?: number;
}

const SERVER = ['<server>', "the server's key in the config"] as const;
const bridge = () => import('@tenon/mcp-bridge');

/** `login`, `logout` and `status`. */
export function accountCommands(): Command[] {
  const commands = [
    new Command('login')
      .description('sign in to a server with OAuth, in a browser')
      .argument(...SERVER)
      .option('--scope <scopes>', 'scopes, with spaces between (default: what the server asks for)')
      .option('--callback-port <port>', 'where the browser comes back to on 127.0.0.1 (default: any)', wholeNumber(1))
      .action(login),
    new Command('logout')
      .description("revoke a server's tokens, and remove them")
      .argument(...SERVER)
      .action(logout),
    new Command('status').description('list the saved sign-ins').action(status),
  ];
  return commands.map((command) => command.requiredOption(...MCP_CONFIG_FLAG));
}

async function login(server: string, flags: AccountFlags): Promise<void> {
  const { signInToMcp } = await bridge();
  // The address comes from the server, so the person sees it before it is opened.
  const onPage = (url: string) => console.error(`To sign in, open this page in a browser:\n\n${printableLine(url)}\n`);
  await signInToMcp(server, { ...optionsOf(flags), scope: flags.scope, callbackPort: flags.callbackPort, onPage });
  console.log(printableLine(`Signed in to "${server}".`));
}

async function logout(server: string, flags: AccountFlags): Promise<void> {
  const wasSignedIn = await (await bridge()).signOutOfMcp(server, optionsOf(flags));
  console.log(printableLine(wasSignedIn ? `Signed out of "${server}".` : `There is no sign-in to "${server}".`));
}

async function status(flags: AccountFlags): Promise<void> {
  const signIns = await (await bridge()).listMcpSignIns(optionsOf(flags));
  if (signIns.length === 0) console.log('There are no sign-ins.');
  for (const { server, issuer, scope, endsAt } of signIns) {
    const facts = [`signed in at ${issuer}`, scope && `scope ${scope}`, endsAt && `until ${endsAt.toISOString()}`];
    console.log(printableLine(`${server}: ${facts.filter(Boolean).join(', ')}`));
  }
}

function optionsOf({ mcpConfig }: AccountFlags): McpAccountOptions {
  const keyboard = new Keyboard();
  const onInput: McpAccountOptions['onInput'] = keyboard.isAttended ? (input) => askInput(keyboard, input) : undefined;
  return { config: mcpConfig, onWarning: showWarning, onInput };
}
