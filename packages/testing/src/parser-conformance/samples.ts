import { type CallRules, type Parser, TenonError, type ToolCall, type ToolDefinition } from '@tenon/core';

const STRING = { type: 'string' };
const COUNT = { type: 'integer', minimum: -5, maximum: 500 };

/** Tools with every type of argument, and with names of which one starts another. */
export const TOOLS: readonly ToolDefinition[] = [
  { name: 'get_time', parameters: { type: 'object', properties: {} } },
  {
    name: 'get_time-zone.v2',
    parameters: {
      type: 'object',
      properties: { city: STRING, unit: { enum: ['hours', 'minutes'] }, days: COUNT, exact: { type: 'boolean' } },
      required: ['city'],
    },
  },
  {
    name: 'save',
    parameters: {
      type: 'object',
      properties: {
        text: STRING,
        id: { type: 'integer' },
        ratio: { type: 'number', minimum: -100, maximum: 100 },
        note: { type: ['string', 'null'] },
        limit: { anyOf: [COUNT, { type: 'null' }] },
        tags: { type: 'array', items: STRING, maxItems: 3 },
        owner: { $ref: '#/$defs/Owner' },
        ['__proto__']: STRING,
      },
      $defs: {
        Owner: { type: 'object', properties: { 'full name': STRING, active: { type: 'boolean' }, age: COUNT } },
      },
    },
  },
];

/** A call whose id suits every family. */
export function callTo(name: string, json: string): ToolCall {
  return { id: 'a1B2c3D4e', name, arguments: json };
}

export const PROSE = 'If a < b, the set {1, 2} and the list [3] stay "as they are".';
export const NO_ARGUMENTS = callTo('get_time', '{}');
export const SIMPLE = callTo('get_time-zone.v2', '{"city": "Oslo", "days": 2}');
export const LONG_INTEGER = callTo('save', '{"id": 9007199254740993}');

/** Calls that every format must be able to express. */
export const CALLS: readonly ToolCall[] = [
  NO_ARGUMENTS,
  SIMPLE,
  LONG_INTEGER,
  callTo('get_time-zone.v2', '{"exact": false, "unit": "hours", "city": "大阪 😀"}'),
  callTo('save', JSON.stringify({ text: '\n  if (a < b) { say("it\'s \\\\ 5") }\n\n', note: '42' })),
  callTo('save', '{"text": "", "note": null, "limit": null, "ratio": -0.25, "tags": []}'),
  callTo('save', '{"tags": ["a, b", "]", "7"], "owner": {"full name": "A: B", "active": true, "age": 30}}'),
  // Where strings have no quotes, these start as other values do.
  ...['{\n  "a": [1,2]\n}\n', '[a link](url)', '007', '"Hi", she said', 'true story'].map((text) =>
    callTo('save', JSON.stringify({ text })),
  ),
  callTo('save', '{"__proto__": "only a key"}'),
];

/** Rules that pin every tool's arguments, unless the overrides say otherwise. */
export function rulesWith(overrides: Partial<CallRules> = {}): CallRules {
  const tools = TOOLS.map(({ name, parameters = {} }) => ({ name, arguments: { schema: parameters, closed: true } }));
  return { tools, required: true, maxCalls: 3, ...overrides };
}

/** The calls as the parser writes them, or `undefined` if it reports that it cannot. */
export function tryWriting(parser: Parser, calls: readonly ToolCall[]): string | undefined {
  try {
    return parser.writeCalls?.(calls);
  } catch (error) {
    if (TenonError.isInstance(error) && error.code === 'unsupported') return undefined;
    throw error;
  }
}

/** The markers, tags and punctuation of these outputs, with other text that is apt to confuse a reader. */
export function fragmentsOf(outputs: readonly string[]): string[] {
  const pieces = outputs.flatMap(
    (text) => text.match(/<[^<>]{1,40}>|\[[A-Z_/]+\]|<[^\s<>]+[= ]|"\w+": ?|\w+[({:=]|\W/gu) ?? [],
  );
  return [
    ...new Set([...pieces, ...'{}[]()<>"\'\\,:; \n\t\0', '```', '\n```\n', 'null', '1e9', '\\u12', '\ud83d', 'word']),
  ];
}
