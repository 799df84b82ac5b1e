import { text } from 'node:stream/consumers';
import { TenonError } from '@tenon/core';
import { Command } from 'commander';
import { runOnce } from '../agent/run-once.ts';
import { addRunFlags, type RunFlags, SYSTEM_FLAG } from '../flags/agent-flags.ts';

export function runCommand(): Command {
  const command = new Command('run')
    .description('give an agent one task; the answer goes to stdout, and calls and questions to stderr')
    .argument('<prompt...>', 'the task, or - to read it from stdin')
    .option(...SYSTEM_FLAG);
  return addRunFlags(command).action(async (words: string[], flags: RunFlags) => {
    const given = words.join(' ');
    const prompt = given === '-' ? await text(process.stdin) : given;
    if (!prompt.trim()) throw new TenonError('invalid_request', 'The prompt is empty.');
    await runOnce(flags, ({ runtime, session }, options) =>
      (flags.session === undefined ? runtime : session).run(prompt, options),
    );
  });
}
