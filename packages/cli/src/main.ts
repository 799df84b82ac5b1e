#!/usr/bin/env node
import { createRequire } from 'node:module';
import { messageOf, TenonError } from '@tenon/core';
import { Command } from 'commander';
import { COMMANDS } from './commands/index.ts';
import { printable } from './terminal/printable.ts';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };
const program = new Command('tenon').description('Agents and tool calls on open-weight models').version(version);
for (const command of COMMANDS) program.addCommand(command());

// A reader that has had enough, as `head` does, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync(withDashes(process.argv.slice(2)), { from: 'user' });
} catch (error) {
  // Anything but a TenonError is a fault in Tenon or in a plugin, and its stack is wanted.
  const text = error instanceof Error && !TenonError.isInstance(error) ? error.stack : undefined;
  console.error(`error: ${printable(text ?? messageOf(error))}`);
  process.exitCode = 1;
}

/** In a flag's name, underscores work as dashes do. */
function withDashes(args: string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const dashed = (name: string) => name.replaceAll('_', '-');
  return args.map((arg, index) => (index < end ? arg.replace(/^--[\w-]+(?=$|[=.])/, dashed) : arg));
}
