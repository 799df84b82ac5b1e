import { createConstraintCompiler } from '@tenon/constraints';
import { chooseParsers, createRuntime, parseReply } from '@tenon/core';
import { parserPlugin } from '@tenon/parser-kit';
import { PARSER_CHECKS, scriptedModel } from '@tenon/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hfParser, hfReasoningParser } from '../src/parser.ts';
import fixture from './fixtures/formats.json' with { type: 'json' };

const { tools, formats } = fixture;
const modelWith = (template) => ({ template: '', tokenizerConfig: { response_template: template } });
const parserOf = (name) => hfParser().forModel(modelWith(formats[name].template));
const failure = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

function read(parser, chunks, { prompt, finish } = {}) {
  const { message, problems } = parseReply({ parser, tools, chunks, prompt, finish });
  const calls = (message.toolCalls ?? []).map((call) => [call.name, JSON.parse(call.arguments)]);
  return { content: message.content, reasoning: message.reasoning ?? '', calls, problems };
}

// suites/python/template-responses.test.ts checks that transformers gives the same, but for the cases that say how it differs.
describe.each(Object.keys(formats))('%s', (name) => {
  const parser = parserOf(name);
  const { cases } = formats[name];

  test.each(cases)('$why', ({ output, content = '', reasoning = '', calls = [], problems = [], ...request }) => {
    const splits = Array.from(output, (_, at) => [output.slice(0, at), output.slice(at)]);
    for (const chunks of [output.split(''), ...splits]) {
      expect(read(parser, chunks, request)).toEqual({ content, reasoning, calls, problems });
    }
  });

  const subject = { parser, samples: cases.map(({ output }) => output) };
  // A reply in this one format starts inside a thought, so plain text is no answer.
  const checks = PARSER_CHECKS.filter((check) => name !== 'a list of calls' || !check.name.includes('plain text'));
  test.each(checks.filter((check) => check.appliesTo(subject)))('$name', (check) => check.run(subject));
});

test('streams text as it comes, and holds only what may start a marker', () => {
  const reader = parserOf('json in tags').createReader({ tools, prompt: '' });
  expect(reader.push('a < b <tool')).toEqual([{ type: 'text', text: 'a < b' }]);
  expect(reader.push('_call>{"name": "get_weather"}')).toEqual([]);
  expect(reader.insideCall).toBe(true);
  expect(reader.push('</tool_call>').at(-1)).toEqual({ type: 'call', name: 'get_weather', arguments: '{}' });
});

test('keeps every digit and the order of keys', () => {
  const chunks = ['<|tool_call>call:get_weather{b:9007199254740993,2:1.0}<tool_call|>'];
  const { message } = parseReply({ parser: parserOf('delimited strings'), tools, chunks });
  expect(message.toolCalls[0].arguments).toBe('{"b":9007199254740993,"2":1.0}');
});

// Each is made for a matcher that backtracks or starts again, or for a reader that recurses.
test.each([
  ['tagged parameters', `<tool_call><function=f><parameter=a>${' '.repeat(50_000)}</tool_call>`, ['malformed_call']],
  ['tagged parameters', `<tool_call>${' '.repeat(50_000)}.`, []],
  ['channels', '<|channel|>commentary to=functions.f'.repeat(5000), []],
  ['json in tags', `<tool_call>${'"\\'.repeat(50_000)}`, ['malformed_call']],
  [
    'json in tags',
    `<tool_call>{"name": "f", "arguments": ${'{"a":'.repeat(20_000)}1${'}'.repeat(20_001)}`,
    ['malformed_call'],
  ],
])('%s: reads a long hostile output (%#)', (name, output, problems) => {
  expect(read(parserOf(name), output.match(/.{1,4}/gs))).toMatchObject({ content: output, calls: [], problems });
});

describe('a template that cannot be used', () => {
  const withCalls = (field) => ({ start_anchor: 'A', fields: { tool_calls: { open: '<', ...field } } });

  test.each([
    [undefined, /has none/],
    [{ ...withCalls({}), version: 2 }, /version/],
    [withCalls({ opener: 'x' }), /opener/],
    [{ fields: { content: {} } }, /no start_anchor/],
    [{ start_anchor: 'A', fields: { content: {}, thinking: {} } }, /more than one field/],
    [{ start_anchor: 'A', fields: { mood: {} } }, /"mood"/],
    [{ start_anchor: 'A', fields: { content: { content: 'json' } } }, /plain text/],
    [withCalls({ open_pattern: 'x' }), /both open and open_pattern/],
    [withCalls({ content: 'yaml' }), /"yaml"/],
    [withCalls({ content: 'xml-inline' }), /group named "key"/],
    [withCalls({ transform: { name: 'functions.{name}' } }), /mixes a placeholder/],
    [withCalls({ close_pattern: '(a*)+' }), /may be empty/],
    [withCalls({ close_pattern: '(a)\\1' }), /uses \\1/],
    [withCalls({ close_pattern: '(?:(?:){9999}){9999}' }), /too large/],
  ])('is refused by name, and not recognised (%#)', (template, message) => {
    expect(() => hfParser().forModel(modelWith(template))).toThrow(failure('unsupported_model', message));
    expect(hfParser().recognises(modelWith(template))).toBe(false);
  });
});

describe('beside other parsers', () => {
  const model = modelWith(formats['json in tags'].template);
  const other = { names: ['other'], recognises: ({ template }) => template === 'other' };
  const installed = { parsers: [hfParser(), other], reasoningParsers: [hfReasoningParser(), other] };

  test('is recognised unless the family has its own', () => {
    expect(chooseParsers(installed, {}, model).parser.names[0]).toBe('hf');
    expect(chooseParsers(installed, {}, { ...model, template: 'other' }).parser).toBe(other);
  });

  test('pairs only with itself', () => {
    const choose = (toolCallParser, reasoningParser) => () =>
      chooseParsers(installed, { toolCallParser, reasoningParser }, model);
    expect(choose('hf', 'hf')().parser.readsReasoning).toBe(true);
    expect(choose('hf', 'other')).toThrow(failure('parser_mismatch', /"hf".*"other"/));
    expect(choose('other', 'hf')).toThrow(failure('parser_mismatch', /"other".*"hf"/));
  });
});

describe('in a runtime', () => {
  const messages = [{ role: 'user', content: 'Rain?' }];
  async function chat(format, reply, request) {
    const parser = { ...parserOf(format), forModel: undefined };
    const plugins = [scriptedModel([reply]), parserPlugin('hf', parser)];
    const runtime = await createRuntime({ plugins, toolCallParser: 'hf' });
    onTestFinished(() => runtime.dispose());
    return runtime.chat({ messages, ...request }).result();
  }

  test('reads the thought when no tools are offered', async () => {
    const { message } = await chat('json in tags', '<think>Hm.</think>No.', {});
    expect(message).toMatchObject({ content: 'No.', reasoning: 'Hm.' });
  });

  test.each(['json in tags'])('has a grammar and a writer for %s, which agree with the reader', async (format) => {
    const parser = { ...parserOf(format), forModel: undefined };
    const calls = [{ id: 'a', name: 'get_weather', arguments: '{"city": "Oslo"}' }];
    const reply = `<think>Hm.</think>\n${parser.writeCalls(calls)}`;
    const { message } = await chat(format, reply, { tools, toolChoice: 'required' });
    expect(message).toMatchObject({ reasoning: 'Hm.', toolCalls: [{ arguments: calls[0].arguments }] });
    const rules = [{ name: 'get_weather', arguments: { schema: tools[0].parameters } }];
    const grammar = parser.wrapGrammar(parser.grammar({ tools: rules, required: true, maxCalls: 1 }), '');
    const allows = (text) => createConstraintCompiler().matches(grammar, text);
    expect([reply, reply.replace('"Oslo"', '5'), 'No.'].map(allows)).toEqual([true, false, false]);
  });

  test.each([
    { tools, toolChoice: 'required' },
    { tools, toolChoice: { name: 'get_weather' } },
    { tools: [{ ...tools[0], strict: true }] },
  ])('refuses by name what it cannot constrain (%#)', async (request) => {
    await expect(chat('a list of calls', '', request)).rejects.toEqual(failure('unsupported', /"hf" has no grammar/));
  });

  test('gives an answer format as the answer, where a reply would start with thought', async () => {
    const { message } = await chat('a list of calls', '{"rain": false}', { answer: { type: 'json' } });
    expect(message.content).toBe('{"rain": false}');
  });
});
