import { messageOf } from '@tenon/core';

let passed = 0;
let failed = 0;

/** Runs one check of a slow suite. It fails by throwing. The tally is printed when the process ends. */
export async function check(name: string, body: () => unknown): Promise<void> {
  try {
    await body();
    passed++;
    console.log(`ok    ${name}`);
  } catch (error) {
    failed++;
    process.exitCode = 1;
    console.log(`FAIL  ${name}\n${messageOf(error)}`);
  }
}

process.on('exit', () => console.log(`${passed} passed, ${failed} failed`));
