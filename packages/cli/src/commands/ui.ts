import { fileSessions, readSession } from '@tenon/core';
import type { OpenPage, ReadInput } from '@tenon/ui';
import { Command } from 'commander';
import { mcpPlugins } from '../agent/terminal-agent.ts';
import { type AgentFlags, addAgentFlags, runOptions, SYSTEM_FLAG } from '../flags/agent-flags.ts';
import { flaggedGate } from '../flags/gate-flags.ts';
import { flaggedPlugins } from '../flags/parser-flags.ts';
import { wholeNumber } from '../flags/values.ts';
import { ChatInput, CONTENT_HELP } from '../mcp/chat-input.ts';
import { openRuntime } from '../open.ts';
import { stopRequested } from '../serve/listen.ts';
import { Keyboard } from '../terminal/keyboard.ts';
import { showWarning } from '../terminal/status.ts';

interface UiFlags extends AgentFlags {
  port?: number;
  open?: string;
}

export function uiCommand(): Command {
  const command = new Command('ui')
    .description('talk to an agent, approve its calls and see inside it, in a browser')
    .option('--port <number>', 'the port on 127.0.0.1 (default: any free one)', wholeNumber(0))
    .option('--open <trace>', 'show a trace file, with no model')
    .option(...SYSTEM_FLAG);
  return addAgentFlags(command).action((flags: UiFlags) =>
    flags.open === undefined ? talk(flags) : showTrace(flags.open, flags),
  );
}

async function talk(flags: UiFlags): Promise<void> {
  const { session, port } = flags;
  const store = fileSessions();
  // Before the model loads, so that a bad name or a damaged file costs no wait.
  if (session !== undefined) await readSession(store, session);
  const page = (await import('@tenon/ui')).createPage();
  const [{ rules, ...gate }, input] = [await flaggedGate(flags), new ChatInput()];
  const servers = await mcpPlugins(flags.mcpConfig, new Keyboard(), { onElicit: page.onElicit });
  const runtime = await openRuntime(flags, { plugins: [servers, gate.plugins, input.plugin, page.plugins], rules });
  try {
    gate.checkAgainst(await runtime.tools());
    const readInput: ReadInput = async (text, note, signal) => {
      const messages = await input.read(text, note, signal);
      if (!messages) note(`There is no such command. ${CONTENT_HELP}`);
      return messages ?? [];
    };
    await serve(await page.listen({ runtime, runOptions: runOptions(flags), rules, store, session, readInput, port }));
  } finally {
    await runtime.dispose();
  }
}

async function showTrace(path: string, flags: UiFlags): Promise<void> {
  const [{ openTrace }, { standardParsers }] = await Promise.all([import('@tenon/ui'), import('@tenon/standard')]);
  const plugins = [standardParsers(), await flaggedPlugins(flags)];
  await serve(await openTrace(path, { plugins, onWarning: showWarning, port: flags.port }));
}

async function serve({ address, close }: OpenPage): Promise<void> {
  const stopped = stopRequested();
  console.error('Open this address, and give it to nobody else. Ctrl-C ends the page.');
  console.log(address);
  await stopped;
  await close();
}
