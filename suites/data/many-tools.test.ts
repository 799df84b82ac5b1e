import { createConstraintCompiler } from '@tenon/constraints';
import { createHost, PARSER } from '@tenon/core';
import { standardParsers } from '@tenon/standard';
import { expect, test } from 'vitest';

const VERBS = ['list', 'create', 'update', 'delete', 'search'];
const names = Array.from(
  { length: 1050 },
  (_, index) => `server_${index % 37}__${VERBS[index % 5]}_open_items_${index}`,
);
const tools = names.map((name) => ({ name, arguments: { schema: { type: 'object' } } }));
const parsers = await createHost({ plugins: standardParsers() }).all(PARSER);

for (const parser of parsers) {
  const { grammar, writeCalls } = parser;
  if (!grammar || !writeCalls) continue;
  test(`the grammar of ${parser.names[0]} takes a thousand tools`, () => {
    const reply = grammar.call(parser, { tools, required: false, maxCalls: Infinity });
    const compiler = createConstraintCompiler();
    const call = writeCalls.call(parser, [{ id: 'abcDEF123', name: names[777] ?? '', arguments: '{"city": "Oslo"}' }]);
    expect([call, call.slice(0, call.indexOf('slo'))].map((text) => compiler.matches(reply, text))).toEqual([
      true,
      false,
    ]);
  });
}
