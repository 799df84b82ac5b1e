import { isDeepStrictEqual } from 'node:util';
import { chooseParsers, createHost, PARSER, parseReply, REASONING_PARSER } from '@tenon/core';
import { deepseek } from '@tenon/parser-deepseek';
import { families } from '@tenon/parser-families';
import { gemma4 } from '@tenon/parser-gemma4';
import { glm } from '@tenon/parser-glm';
import { hermes } from '@tenon/parser-hermes';
import { llama3 } from '@tenon/parser-llama3';
import { mistral } from '@tenon/parser-mistral';
import { openai } from '@tenon/parser-openai';
import { pythonic } from '@tenon/parser-pythonic';
import { qwen3xml } from '@tenon/parser-qwen3xml';
import { reasoning } from '@tenon/reasoning';
import { expect, test } from 'vitest';

const plugins = [hermes, llama3, openai, gemma4, qwen3xml, pythonic, mistral, glm, deepseek, families, reasoning];
const host = createHost({ plugins: plugins.map((make) => make()) });
export const installed = { parsers: await host.all(PARSER), reasoningParsers: await host.all(REASONING_PARSER) };

/** Parsers by name. A `template` adapts the tool call parser to it. */
export function parsersNamed(toolCallParser, reasoningParser = undefined, template = undefined) {
  const choice = { toolCallParser: toolCallParser ?? false, reasoningParser: reasoningParser ?? false };
  return chooseParsers(installed, choice, template === undefined ? undefined : { template, tokenizerConfig: {} });
}

const object = (properties) => ({ type: 'object', properties });
export const TOOLS = [
  { name: 'clock', parameters: object({}) },
  {
    name: 'find',
    parameters: object({
      q: { type: 'string' },
      n: { type: 'integer' },
      on: { type: 'boolean' },
      tags: { type: 'array', items: { type: 'string' } },
      note: { type: ['string', 'null'] },
      max: { anyOf: [{ type: 'number' }, { type: 'null' }] },
      page: object({ size: { type: 'integer' } }),
      any: {},
    }),
  },
];

/** Reads an output whole, by characters and cut in two at every place, and returns what they must all agree on. */
export function readEveryWay(output, options) {
  const read = (chunks) => {
    const { message, problems } = parseReply({ tools: TOOLS, ...options, chunks });
    const calls = (message.toolCalls ?? []).map((call) => [call.name, call.arguments]);
    return { content: message.content, reasoning: message.reasoning ?? '', calls, problems };
  };
  const whole = read([output]);
  const splits = Array.from({ length: output.length }, (_, at) => [output.slice(0, at), output.slice(at)]);
  expect([output.split(''), ...splits].find((chunks) => !isDeepStrictEqual(read(chunks), whole))).toBeUndefined();
  return whole;
}

/** Stands for the whole output as the expected content. */
export const VERBATIM = Symbol('verbatim');
export const MALFORMED = { content: VERBATIM, problems: ['malformed_call'] };
export const TRUNCATED = { finish: 'length', content: VERBATIM, problems: ['truncated_call'] };
export const PROSE = { content: VERBATIM };

/** One test for each `[behaviour, output, expected]`. What `expected` leaves out must be empty. */
export function testReading(parsers, cases) {
  test.each(cases)('%s', (_, output, { finish, startsInReasoning, content = '', ...expected }) => {
    const found = readEveryWay(output, { ...parsers, finish, startsInReasoning });
    expect({
      ...found,
      content: found.content.trim(),
      calls: found.calls.map(([name, json]) => [name, JSON.parse(json)]),
    }).toEqual({
      content: content === VERBATIM ? output.trim() : content,
      reasoning: '',
      calls: [],
      problems: [],
      ...expected,
    });
  });
}
