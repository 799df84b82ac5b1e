import { constraints } from '@tenon/constraints';
import { CHAT_TEMPLATE, chooseParsers, createHost, diagnose } from '@tenon/core';
import { hermes } from '@tenon/parser-hermes';
import { pythonic } from '@tenon/parser-pythonic';
import { reasoning } from '@tenon/reasoning';
import { scriptedModel } from '@tenon/testing';
import { describe, expect, test } from 'vitest';
import { providing, scripted } from './support.ts';

const base = await createHost({ plugins: [scriptedModel([])] }).get(CHAT_TEMPLATE);

/** The scripted model's template, with its input changed first. */
const templateThat = (change, source = base.source) =>
  providing(CHAT_TEMPLATE, { source, render: (input) => base.render({ ...input, ...change(input) }) });

function diagnosisOf(plugins, options = {}) {
  return diagnose(createHost({ plugins: [{ ...scriptedModel([]), fallback: true }, ...plugins] }), options);
}

describe('diagnose', () => {
  test('finds nothing amiss where template, parser and constraints fit', async () => {
    const diagnosis = await diagnosisOf([hermes(), pythonic(), constraints()]);
    expect(diagnosis).toMatchObject({ toolCallParser: 'hermes', findings: [], sample: { readBack: true } });
    const tool = { name: 'a', description: 'x' };
    expect(diagnosis.costOf([{ ...tool, description: 'xyz' }]) - diagnosis.costOf([tool])).toBe(2);
  });

  const without = (role) => (input) => ({ messages: input.messages.filter((message) => message.role !== role) });
  const failing = () => {
    throw new Error('no tools here');
  };
  test.each([
    ['no_parser', [], { toolCallParser: false }, 'Use --tool-call-parser hermes.'],
    ['wrong_parser', [pythonic()], { toolCallParser: 'pythonic' }, 'Use --tool-call-parser hermes.'],
    ['template_without_tools', [templateThat(() => ({ tools: [] }))], {}, '--chat-template'],
    ['template_without_results', [templateThat(without('tool'))], {}, '--chat-template'],
    ['template_without_calls', [templateThat(without('assistant'))], {}, '--chat-template'],
    ['template_fails', [templateThat(failing)], {}, '--chat-template'],
    [
      'reasoning_not_separated',
      [reasoning(), templateThat(() => ({}), `${base.source} reasoning_content <think></think> enable_thinking`)],
      { reasoningParser: false },
      '--reasoning-parser',
    ],
    ['unconstrained', [], { defaults: { strictLevel: 'auto' } }, '--tool-strict-level'],
  ])('reports %s with its remedy', async (code, plugins, options, remedy) => {
    const { findings } = await diagnosisOf([hermes(), constraints(), ...plugins], options);
    expect(findings).toEqual([expect.objectContaining({ code, remedy: expect.stringContaining(remedy) })]);
  });

  test('runs at start-up too', async () => {
    const codes = [];
    const onWarning = ({ code }) => codes.push(code);
    await scripted([], { plugins: [pythonic(), constraints()], toolCallParser: 'pythonic', onWarning });
    expect(codes).toEqual(['wrong_parser']);
  });
});

describe('chooseParsers', () => {
  const fitting = (name, more = {}) => ({ names: [name], recognises: () => true, ...more });
  const choose = (parsers, choice = {}, reasoningParsers = []) =>
    chooseParsers({ parsers, reasoningParsers }, choice, { template: '', tokenizerConfig: {} });

  test('names both parsers where two fit', () => {
    expect(() => choose([fitting('a'), fitting('b')])).toThrow(/"a" and "b".*--tool-call-parser/);
  });

  test("prefers a family's own parser to a generic one", () => {
    expect(choose([fitting('any', { generic: true }), fitting('own')]).parser.names).toEqual(['own']);
  });

  test('lists the real names for a mistyped one', () => {
    expect(() => choose([fitting('b'), fitting('a')], { toolCallParser: 'c' })).toThrow('Installed: a, b.');
  });

  test('refuses a named pair that does not go together, and never recognises one', () => {
    const [parsers, thinkers] = [[fitting('a', { pairsWith: [] })], [fitting('r')]];
    expect(() => choose(parsers, { toolCallParser: 'a', reasoningParser: 'r' }, thinkers)).toThrow('cannot be paired');
    expect(choose(parsers, {}, thinkers).reasoningParser).toBeUndefined();
  });
});
