// From Vitest's JSON report, prints how many tests passed and then each failure, every item ended by a NUL.
// A test that was skipped is a failure, and so is a file that could not be set up or holds no test.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';

const { testResults, numPassedTests } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const failures = testResults.flatMap(({ name, message, assertionResults }) => {
  const file = relative('.', name);
  const tests = assertionResults
    .filter(({ status }) => status !== 'passed')
    .map(({ status, fullName, failureMessages }) => `${file}: ${fullName}\n${failureMessages[0] ?? status}`);
  return message ? [`${file}\n${message}`, ...tests] : tests;
});
const shorten = (text) =>
  text
    .replaceAll('\0', '')
    .split('\n', 4)
    .map((line) => line.slice(0, 300))
    .join('\n  ');
process.stdout.write([numPassedTests, ...failures.map(shorten), ''].join('\0'));
