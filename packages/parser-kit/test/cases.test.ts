// The cases are model-written, most after kinds of fault in public bug reports. docs/parsers.md states their policy.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parsersNamed, readEveryWay } from './support.ts';

/** Long integers become strings, so that a rounded one differs. */
const parseExactly = (json) =>
  JSON.parse(json.replace(/"(?:\\.|[^"\\])*"|(\d{16,})/g, (token, digits) => (digits ? `"${digits}n"` : token)));

const lines = readFileSync(new URL('fixtures/parsers.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n');

test.each(lines.map((line) => ({ ...JSON.parse(line), expected: parseExactly(line).expect })))('$id', (entry) => {
  const { content, reasoning, calls, problems } = readEveryWay(entry.output, {
    ...parsersNamed(entry.parser, entry.reasoning_parser),
    tools: entry.tools.map((tool) => tool.function),
    startsInReasoning: entry.starts_in_reasoning,
    finish: entry.finish,
  });
  expect({
    content: content.trim(),
    reasoning: reasoning.trim(),
    tool_calls: calls.map(([name, json]) => ({ name, arguments: parseExactly(json) })),
    problems,
  }).toEqual(entry.expected);
});
