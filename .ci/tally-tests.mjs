// Prints Vitest's JSON report as the slow suites print theirs: each failure, and then the tally.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';

const { testResults, numPassedTests, numTotalTests } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
for (const { name, message, assertionResults } of testResults) {
  const file = relative('.', name);
  if (message) console.log(`FAIL  ${file}\n${message}`);
  for (const { status, fullName, failureMessages } of assertionResults) {
    if (status !== 'passed') console.log(`FAIL  ${file}: ${fullName}\n${failureMessages[0] ?? status}`);
  }
}
console.log(`${numPassedTests} passed, ${numTotalTests - numPassedTests} failed`);
