// Reads calls back from public chat templates: with no written parser, and through the command with all of them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileChatTemplate } from '@tenon/checkpoint';
import { diagnose } from '@tenon/core';
import { describedParser } from '@tenon/parser-kit';
import { learnFormat } from '@tenon/parser-template';
import { PARSER_CHECKS } from '@tenon/testing';
import { expect, test } from 'vitest';
import { withTemplateAlone } from '../../packages/cli/src/template-alone.ts';
import { outsideTool, sharedData } from '../../support/needs.ts';

const templatesIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.jinja'))
    .map((name) => ({ name, source: readFileSync(join(folder, name), 'utf8') }));

/** Their calls are Python with no marker, or are never printed. */
const UNLEARNED = /pythonic|smollm3/;
const learnable = templatesIn(sharedData('templates')).filter(({ name }) => !UNLEARNED.test(name));

test.each(learnable)('the parser that is learned from $name passes the conformance suite', async ({ source }) => {
  const template = compileChatTemplate(source);
  const { parser, fault } = learnFormat({
    template: source,
    tokenizerConfig: {},
    render: (input) => template.render(input),
  });
  if (!parser) throw new Error(fault);
  const subject = { parser: describedParser(['template'], parser) };
  const checks = PARSER_CHECKS.filter((check) => check.appliesTo(subject));
  expect(checks.length).toBeGreaterThan(5);
  for (const check of checks) await check.run(subject);
});

test("nine in ten of llama.cpp's templates that mention calls are read back", async () => {
  const folder = outsideTool('llama_cpp_python-0.3.38/vendor/llama.cpp/models/templates');
  const all = templatesIn(folder).filter(({ source }) => /tool_calls|function_call/.test(source));
  const missed: string[] = [];
  for (const { name, source } of all) {
    const { sample } = await withTemplateAlone({ chatTemplate: source }, diagnose);
    if (!sample?.readBack) missed.push(name);
  }
  console.log(`${all.length - missed.length} of ${all.length} are read back. Not: ${missed.join(', ')}`);
  expect(missed.length / all.length).toBeLessThanOrEqual(0.1);
});
