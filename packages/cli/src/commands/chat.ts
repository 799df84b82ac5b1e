import { type Message, type Run, type RunOptions, TenonError } from '@tenon/core';
import { Command } from 'commander';
import { GAVE_UP, type TerminalAgent, withAgent } from '../agent/terminal-agent.ts';
import { styled } from '../agent/transcript.ts';
import { numberedLines } from '../files.ts';
import { type AgentFlags, addAgentFlags, SYSTEM_FLAG } from '../flags/agent-flags.ts';
import { CONTENT_HELP } from '../mcp/chat-input.ts';
import type { Keyboard } from '../terminal/keyboard.ts';
import { printableLine } from '../terminal/printable.ts';

const HELP = '/tools lists the tools, /clear starts afresh, and /exit or Ctrl-D leaves. Ctrl-C cancels a turn.';

const note = (text: string) => console.error(styled('dim', printableLine(text)));

export function chatCommand(): Command {
  const command = new Command('chat').description('talk to an agent in the terminal').option(...SYSTEM_FLAG);
  return addAgentFlags(command).action((flags: AgentFlags) => withAgent(flags, converse));
}

async function converse(agent: TerminalAgent): Promise<void> {
  const { runtime, session, keyboard } = agent;
  const toolNames = async () => (await runtime.tools()).map(({ name }) => name);
  if (keyboard.isAttended) {
    for (const line of [`${runtime.model.id}, tools: ${(await toolNames()).length}`, HELP, CONTENT_HELP]) note(line);
    const { messages, status } = await session.read();
    if (messages.length > 0) note(`Going on with "${session.name}", which has ${messages.length} messages.`);
    if (status === 'paused') await takeTurn(agent, (options) => session.resume({}, options));
  }
  for await (const line of linesFrom(keyboard)) {
    if (line === '/exit' || line === '/quit') return;
    if (line === '/clear') await session.clear();
    else if (line === '/tools') note((await toolNames()).join(', ') || 'There are no tools. Give --mcp-config.');
    else if (line) {
      const said = await messagesOf(line, agent);
      if (said.length > 0) await takeTurn(agent, (options) => session.run(said, options));
    }
  }
}

/** What a line says to the model, with its resources or as its prompt. Nothing, if it is not meant for it or is faulty. */
async function messagesOf(line: string, { input, keyboard }: TerminalAgent): Promise<Message[]> {
  try {
    const said = await keyboard.interruptible(async (signal) => ({ messages: await input.read(line, note, signal) }));
    if (said && !said.messages) for (const help of [HELP, CONTENT_HELP]) note(help);
    return said?.messages ?? [];
  } catch (error) {
    if (!keyboard.isAttended || !TenonError.isInstance(error)) throw error;
    console.error(`${styled('red', 'error:')} ${printableLine(error.message)}`);
    return [];
  }
}

/** At a terminal, a turn that fails does not end the conversation. */
async function takeTurn({ keyboard, follow }: TerminalAgent, start: (options: RunOptions) => Run): Promise<void> {
  try {
    const result = await follow(start);
    if (!result) note('Cancelled.');
    else if (result.status !== 'done' && result.status !== 'paused') note(GAVE_UP[result.status]);
  } catch (error) {
    if (!keyboard.isAttended || !TenonError.isInstance(error)) throw error;
    console.error(`${styled('red', 'error:')} ${printableLine(error.message)}`);
    if (error.code === 'context_overflow') note('/clear starts afresh.');
  }
}

/** What the person types, or with no terminal each line of stdin. */
async function* linesFrom(keyboard: Keyboard): AsyncGenerator<string> {
  if (!keyboard.isAttended) {
    for await (const [, line] of numberedLines(process.stdin)) yield line.trim();
    return;
  }
  const history: string[] = [];
  while (true) {
    console.error();
    const line = await keyboard.line(styled('bold', 'you: '), { history });
    if (line === undefined) return;
    yield line.trim();
  }
}
