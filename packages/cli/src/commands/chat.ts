import { type Message, type RunEvent, TenonError } from '@tenon/core';
import { Command } from 'commander';
import { GAVE_UP, type Session, withSession } from '../agent/session.ts';
import { styled } from '../agent/transcript.ts';
import { unfinishedTurn } from '../agent/unfinished-turn.ts';
import { numberedLines } from '../files.ts';
import { type AgentFlags, addAgentFlags, SYSTEM_FLAG } from '../flags/agent-flags.ts';
import type { Keyboard } from '../terminal/keyboard.ts';
import { printableLine } from '../terminal/printable.ts';

const HELP = '/tools lists the tools, /clear starts afresh, and /exit or Ctrl-D leaves. Ctrl-C cancels a turn.';

const note = (text: string) => console.error(styled('dim', printableLine(text)));

export function chatCommand(): Command {
  const command = new Command('chat').description('talk to an agent in the terminal').option(...SYSTEM_FLAG);
  return addAgentFlags(command).action((flags: AgentFlags) => withSession(flags, converse));
}

async function converse(session: Session): Promise<void> {
  const { runtime, keyboard } = session;
  const toolNames = async () => (await runtime.tools()).map(({ name }) => name);
  if (keyboard.isAttended)
    for (const line of [`${runtime.model.id}, tools: ${(await toolNames()).length}`, HELP]) note(line);
  let messages: Message[] = [];
  for await (const line of linesFrom(keyboard)) {
    if (line === '/exit' || line === '/quit') return;
    if (line === '/clear') messages = [];
    else if (line === '/tools') note((await toolNames()).join(', ') || 'There are no tools. Give --mcp-config.');
    else if (/^\/\w+$/.test(line)) note(HELP);
    else if (line) messages = await takeTurn(session, messages, line);
  }
}

/** Gives the conversation after the turn. A turn that fails or is cancelled leaves only the calls that it started. */
async function takeTurn(
  { runtime, keyboard, follow }: Session,
  before: Message[],
  content: string,
): Promise<Message[]> {
  const asked: Message[] = [...before, { role: 'user', content }];
  const events: RunEvent[] = [];
  try {
    const result = await follow(
      (options) => runtime.run(asked, options),
      (event) => events.push(event),
    );
    if (result && result.status !== 'done' && result.status !== 'paused') note(GAVE_UP[result.status]);
    if (result) return result.messages;
    note('Cancelled.');
  } catch (error) {
    if (!keyboard.isAttended || !TenonError.isInstance(error)) throw error;
    console.error(`${styled('red', 'error:')} ${printableLine(error.message)}`);
    if (error.code === 'context_overflow') note('/clear starts afresh.');
  }
  const remains = unfinishedTurn(events);
  return remains.length > 0 ? [...asked, ...remains] : before;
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
