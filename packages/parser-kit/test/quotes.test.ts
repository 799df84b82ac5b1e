import { createConstraintCompiler } from '@tenon/constraints';
import { chooseParsers, parseReply } from '@tenon/core';
import { describe, expect, test } from 'vitest';
import { hfParser } from '../../parser-hf/src/parser.ts';
import { installed, TOOLS } from './support.ts';

// In each text, @ stands for a call.
const QUOTED = [
  'Write `@` for that.',
  'Write ``a ` and @`` for that.',
  'Write `` @ `` for that.',
  'Write `a\n@` for that.',
  'A stray ``` and then `a @`.',
  'Write `@',
  '```json\n@\n```',
  'Say\r\n```\r\n@\r\n```\r\n',
  '~~~\n```\n@\n~~~',
  '````md\n```\n@\n```\n````',
  '```\n  ```\n@\n```',
  '1. Write:\n   ```\n\n   @\n   ```',
  '> ```\n\n> @\n> ```',
];
const REAL = [
  'With `code` and ``a ` b``@',
  'It`s time. @',
  'It`s time.\n\n@\n\nSee `this`.',
  'Not `@` but:\n@',
  '```ls```\n@',
  '```\n`\n`````\n@ `',
  '- ```\n  ls\n  ```\n@',
  'About ~~5~~ ~ 3\n@',
];

const response_template = {
  start_anchor: 'assistant',
  fields: { tool_calls: { open: '<tool_call>', close: '</tool_call>', content: 'json', repeats: true }, content: {} },
};
const hf = chooseParsers(
  { parsers: [hfParser()], reasoningParsers: [] },
  {},
  { template: '', tokenizerConfig: { response_template } },
);
// Harmony has no free text that a call could stand in.
const families = installed.parsers.filter((parser) => !parser.readsReasoning);
const write = (parser, json) => parser.writeCalls([{ id: 'a1B2c3D4e', name: 'find', arguments: json }]);

describe.each([
  ...families.map((parser) => [parser.names[0], parser, write(parser, '{"q": "a"}').trim()]),
  ['hf', hf.parser, '<tool_call>{"name": "find", "arguments": {"q": "a"}}</tool_call>'],
])('%s', (_, parser, call) => {
  function read(text, finish) {
    const output = text.replaceAll('@', call);
    const [whole, streamed] = [[output], [...output]].map((chunks) => {
      const { message, problems } = parseReply({ parser, tools: TOOLS, chunks, finish });
      return { content: message.content.trim(), calls: message.toolCalls?.map(({ name }) => name) ?? [], problems };
    });
    expect(streamed).toEqual(whole);
    return whole;
  }

  test('leaves a quoted call in the content', () => {
    for (const text of QUOTED) {
      expect(read(text)).toEqual({ content: text.replace('@', call).trim(), calls: [], problems: [] });
    }
    expect(read('Write `a @', 'length').calls).toEqual([]);
  });

  test('reads a call beside code', () => {
    for (const text of REAL) expect(read(text), text).toMatchObject({ calls: ['find'], problems: [] });
  });

  test.runIf(parser.grammar)('has a grammar that holds every call which is read to its schema', () => {
    const tools = [{ name: 'find', arguments: { schema: TOOLS[1].parameters, closed: true } }];
    const grammar = parser.grammar({ tools, required: false, maxCalls: 2 });
    const compiler = createConstraintCompiler();
    const allows = (text) => compiler.matches(grammar, text.replaceAll('@', write(parser, '{"other": 1}')));
    expect(REAL.filter(allows)).toEqual([]);
    expect(QUOTED.filter((text) => /^\W*(```|~~~)/m.test(text) && !allows(text))).toEqual([]);
  });
});
