// Runs the demo with the real model, in a pseudo-terminal and with no terminal. Needs a built checkout, and Python.
import { match, strictEqual } from 'node:assert';
import { run } from '../support/commands.ts';
import { PseudoTerminal } from './pseudo-terminal.ts';
import { check } from './report.ts';

const DEMO = ['--import', 'tsx', 'examples/demo.ts'];

await check('with no terminal, the read is allowed and the write is denied', async () => {
  const { stdout, stderr } = await run(process.execPath, DEMO);
  match(stderr, /read_text_file.*allowed by a rule.*write_file was denied.*No new file was written/s);
  match(stdout, /\w/);
});

await check('in a terminal, the write is put to the person, and runs when approved', async () => {
  const terminal = new PseudoTerminal(DEMO);
  match(await terminal.answer('Run it?', 'y\r'), /allowed by a rule.*Approval needed: files__write_file/s);
  await terminal.see('reminder.txt now holds:');
  match(await terminal.see('\n'), /Thursday/);
  strictEqual(await terminal.exitCode(), 0);
});
