import { type CallRules, createHost, type Grammar, PARSER, REASONING_PARSER, type ToolCall } from '@tenon/core';
import { standardParsers } from '@tenon/standard';

/** A grammar that Tenon sends to remote engines, with replies that it must allow and refuse. */
export interface GrammarCase {
  name: string;
  grammar: Grammar;
  allowed: string[];
  refused: string[];
}

const SCHEMAS = {
  book_trip: {
    type: 'object',
    properties: {
      city: { type: 'string' },
      nights: { type: 'integer', minimum: 1, maximum: 30 },
      budget: { type: 'number' },
      class: { enum: ['first', 'second'] },
      stops: { type: 'array', items: { type: 'object', properties: { on: { type: 'string', format: 'date' } } } },
      insured: { type: ['boolean', 'null'] },
    },
    required: ['city', 'nights'],
  },
  get_time: { type: 'object', properties: {} },
};
const TRIP = {
  city: 'Tromsø "north" \\ 🦔',
  nights: 12,
  budget: -1.5,
  class: 'second',
  stops: [{ on: '2030-02-28' }],
  insured: true,
};

const call = (name: string, input: object): ToolCall => ({ id: 'abcDEF123', name, arguments: JSON.stringify(input) });

/** Each family's grammar for forced calls and for both levels of `auto`, and each reasoning parser's wrapping. */
export async function familyGrammars(): Promise<GrammarCase[]> {
  const host = createHost({ plugins: standardParsers() });
  const cases: GrammarCase[] = [];
  for (const parser of await host.all(PARSER)) {
    const { names, grammar, writeCalls } = parser;
    if (!grammar || !writeCalls) continue;
    const write = (name: string, input: object) => writeCalls.call(parser, [call(name, input)]);
    const valid = [write('book_trip', TRIP), write('book_trip', { city: '', nights: 1 }), write('get_time', {})];
    const invalid = [write('book_trip', { ...TRIP, nights: 31 }), write('book_trip', { nights: 1 })];
    const cutShort = write('book_trip', TRIP).split('second')[0] ?? '';
    const add = (mode: string, rules: CallRules, allowed: string[], refused: string[]) =>
      cases.push({ name: `${names[0]}, ${mode}`, grammar: grammar.call(parser, rules), allowed, refused });
    add('required', rulesOf(true, true), valid, [...invalid, cutShort, write('other', {}), 'Hello.']);
    add('level parameter', rulesOf(false, true), valid, [...invalid, cutShort]);
    add('level function', rulesOf(false, false), [...valid, ...invalid], [cutShort]);
  }
  const answer: Grammar = { type: 'value', schema: { type: 'boolean' } };
  for (const reasoning of await host.all(REASONING_PARSER)) {
    // Such a one only gives a name to what its tool parser reads itself.
    if (reasoning.pairsWith) continue;
    // This one has no markers until it has read a model's template.
    if (reasoning.names.includes('template')) continue;
    const grammar = reasoning.wrapGrammar(answer, '');
    const thought = reasoning.startsInside('') ? `Hm.${reasoning.closer}` : '';
    cases.push({
      name: `reasoning ${reasoning.names[0]}`,
      grammar,
      allowed: [`${thought}true`],
      refused: [`${thought}maybe`],
    });
  }
  return cases;
}

function rulesOf(required: boolean, pinned: boolean): CallRules {
  const tools = Object.entries(SCHEMAS).map(([name, schema]) => ({
    name,
    arguments: pinned ? { schema, closed: true } : { schema: { type: 'object' } },
  }));
  return { tools, required, maxCalls: 16 };
}
