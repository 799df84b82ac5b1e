// Runs the demo with the real model, in a pseudo-terminal and with no terminal.
import { match, strictEqual } from 'node:assert';
import { test } from 'vitest';
import { run } from '../../support/commands.ts';
import { builtTenon } from '../../support/needs.ts';
import { PseudoTerminal } from '../../support/pseudo-terminal.ts';

builtTenon();
const DEMO = ['--import', 'tsx', 'examples/demo.ts'];

test('with no terminal, the read is allowed and the write is denied', async () => {
  const { stdout, stderr } = await run(process.execPath, DEMO);
  match(stderr, /read_text_file.*allowed by a rule.*write_file was denied.*No new file was written/s);
  match(stdout, /\w/);
});

test('in a terminal, the write is put to the person, and runs when approved', async () => {
  const terminal = new PseudoTerminal(DEMO);
  match(await terminal.answer('Run it?', 'y\r'), /allowed by a rule.*Approval needed: files__write_file/s);
  await terminal.see('reminder.txt now holds:');
  match(await terminal.see('\n'), /Thursday/);
  strictEqual(await terminal.exitCode(), 0);
});
