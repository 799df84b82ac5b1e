// Checks the cases of the parser "hf" against transformers, which defines `response_template`.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'vitest';
import { askPython } from '../../support/python.ts';

interface Case {
  why: string;
  output: string;
  prompt?: string;
  content?: string;
  reasoning?: string;
  calls?: [name: string, values: unknown][];
  differs?: string;
}

interface Parsed {
  content?: string;
  thinking?: string;
  reasoning_content?: string;
  tool_calls?: { function: { name: string; arguments: unknown } }[];
}

const { tools, formats }: { tools: unknown; formats: Record<string, { template: unknown; cases: Case[] }> } =
  JSON.parse(await readFile(new URL('../../packages/parser-hf/test/fixtures/formats.json', import.meta.url), 'utf8'));
const jobs = Object.values(formats).flatMap(({ template, cases }) =>
  cases.map((one) => ({ prompt: '', ...one, template, tools })),
);
const answers = await askPython<(Parsed | null)[]>(new URL('parse_responses.py', import.meta.url), jobs);

for (const [index, { why, content = '', reasoning = '', calls = [], differs }] of jobs.entries()) {
  test(differs ? `${why}, where ${differs}` : why, () => {
    const parsed = answers[index];
    const theirs = parsed && {
      content: parsed.content?.trimEnd() ?? '',
      reasoning: parsed.thinking ?? parsed.reasoning_content ?? '',
      calls: (parsed.tool_calls ?? []).map((call) => [call.function.name, call.function.arguments]),
    };
    if (differs) assert.notDeepEqual(theirs, { content, reasoning, calls });
    else assert.deepEqual(theirs, { content, reasoning, calls });
  });
}
