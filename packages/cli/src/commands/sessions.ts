import { fileSessions, type Message, readSession, TenonError } from '@tenon/core';
import { Command } from 'commander';
import { describeRequest } from '../agent/ask-approval.ts';
import { printable, printableJson, printableLine } from '../terminal/printable.ts';

export function sessionsCommand(): Command {
  const command = new Command('sessions').description('list, show or remove the conversations that --session keeps');
  command
    .command('list', { isDefault: true })
    .description('list the sessions, the latest first')
    .option('--json', 'write them as JSON')
    .action(list);
  command
    .command('show')
    .description("print a session's whole record")
    .argument('<name>')
    .option('--json', 'write the record, and what the model sees of it, as JSON')
    .action(show);
  command.command('remove').alias('rm').description('delete sessions').argument('<name...>').action(remove);
  return command;
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const sessions = await fileSessions().list();
  if (json) return console.log(printableJson(sessions, 2));
  if (sessions.length === 0) console.error('There are no sessions. Start one with `tenon chat --session NAME`.');
  for (const { name, updated } of sessions) console.log(`${updated.replace(/\.\d+/, '')}  ${printableLine(name)}`);
}

async function show(name: string, { json }: { json?: boolean }): Promise<void> {
  const record = await readSession(fileSessions(), name);
  if (record.messages.length === 0) throw noSuchSession([name]);
  if (json) return console.log(printableJson(record, 2));
  for (const message of record.messages) console.log(describeMessage(message));
  if (record.status === 'unfinished') console.error('The last run has not finished.');
  if (record.status === 'paused') console.error('Paused. These calls wait for a decision:');
  for (const request of record.waiting) console.error(`${printableLine(request.id)} ${describeRequest(request)}`);
}

/** Later lines are indented, so that no text can pass for another speaker's. */
function describeMessage(message: Message): string {
  const calls = (message.role === 'assistant' && message.toolCalls) || [];
  const parts = [message.content.trim(), ...calls.map((call) => `> ${call.name} ${call.arguments}`)];
  return `${message.role}: ${printable(parts.filter(Boolean).join('\n')).replaceAll('\n', '\n  ')}`;
}

async function remove(names: string[]): Promise<void> {
  const missing: string[] = [];
  for (const name of new Set(names)) {
    if (await fileSessions().remove(name)) console.error(printableLine(`Removed ${name}.`));
    else missing.push(name);
  }
  if (missing.length > 0) throw noSuchSession(missing);
}

const noSuchSession = (names: string[]) =>
  new TenonError('invalid_request', `There is no session ${names.map((name) => JSON.stringify(name)).join(' or ')}.`, {
    remedy: 'See `tenon sessions` for those that there are.',
  });
