import { type JsonObject, RawJson, type TemplateInput, type TemplateMessage, type TemplateTool } from '@tenon/core';

const tool = (name: string, description: string, parameters: JsonObject): TemplateTool => ({
  type: 'function',
  function: { name, description, parameters },
});

const SIMPLE_TOOLS = [
  tool('get_weather', 'The weather in a city.', {
    type: 'object',
    properties: { city: { type: 'string', description: 'Its name' }, days: { type: 'integer' } },
    required: ['city'],
  }),
  tool('get_time', '', { type: 'object', properties: {} }),
];

const RICH_TOOLS = [
  ...SIMPLE_TOOLS,
  tool('book', ' Books <a> "trip" & it\'s café\nday. ', {
    type: 'object',
    properties: {
      note: { type: ['string', 'null'], description: null, default: null },
      when: { anyOf: [{ type: 'string', format: 'date' }, { type: 'null' }], title: 'When' },
      seat: {
        oneOf: [
          { type: 'integer', minimum: 0.5 },
          { type: 'string', description: 'A name', default: 'x' },
        ],
      },
      class: { type: 'string', enum: ['first', 'second'], default: 'second', nullable: true },
      stops: {
        type: 'array',
        items: { type: 'object', properties: { at: { $ref: '#/$defs/place' } }, required: ['at'] },
      },
      tags: { type: 'array' },
      items: { type: 'array', items: { type: ['number', 'boolean'] }, maxItems: 3 },
      type: {
        type: 'object',
        properties: { description: { type: 'boolean', default: false } },
        additionalProperties: false,
      },
      level: { enum: [1, 2.5, true, null] },
    },
    required: ['note'],
    $defs: { place: { type: 'string' } },
  }),
];

const RICH_ARGUMENTS = String.raw`{"note": null, "price": 1.0, "10": 12345678901234567890, "2": true, "tiny": 1e-7,
  "text": " two\nlines, \"quoted\", it's <b>é😀</b> \\ ", "stops": [{"at": "Lyon", "late": false}, null, 2.50], "none": {}}`;

interface Style {
  /** What stands beside a call. */
  content: string | null;
  reasoning: boolean;
  parallel: boolean;
  textArguments: boolean;
  system: boolean;
}

function conversation(style: Style): TemplateMessage[] {
  const thought = (text: string) =>
    style.reasoning ? { reasoning: text, reasoning_content: text, thinking: text } : {};
  const step = (...calls: [id: string, name: string, text: string][]): TemplateMessage[] => [
    {
      role: 'assistant',
      content: style.content,
      ...thought('\nI need a tool.\n'),
      tool_calls: calls.map(([id, name, text]) => ({
        id,
        type: 'function',
        function: { name, arguments: style.textArguments ? text : new RawJson(text) },
      })),
    },
    ...calls.map(([id, name]) => ({ role: 'tool', name, tool_call_id: id, content: `{"from": "${name}"}\n21 °C ` })),
  ];
  const weather: Parameters<typeof step>[0] = ['a1B2c3D4e', 'get_weather', '{"city": "Paris", "days": 2}'];
  const time: Parameters<typeof step>[0] = ['f5G6h7I8j', 'get_time', '{}'];
  return [
    ...(style.system ? [{ role: 'system', content: ' Be brief.\n' }] : []),
    { role: 'user', content: 'Weather and time in Paris? ' },
    ...(style.parallel ? step(weather, time) : [...step(weather), ...step(time)]),
    { role: 'assistant', content: 'Sunny, at noon.', ...thought('Both are in.') },
    { role: 'user', content: 'Book it, {{ please }} 😀' },
    ...step(['k9L0m1N2o', 'book', RICH_ARGUMENTS]),
  ];
}

const VARIABLES: JsonObject[] = [
  { add_generation_prompt: true },
  { add_generation_prompt: true, enable_thinking: true, thinking: true, reasoning_effort: 'high' },
  { add_generation_prompt: true, enable_thinking: false, thinking: false, tools_in_user_message: false },
  { add_generation_prompt: false, builtin_tools: ['browser', 'python'], clear_thinking: false, skip_think: false },
];

const CHATS: TemplateMessage[][] = [
  [{ role: 'user', content: 'Hello' }],
  [
    { role: 'developer', content: 'Be brief. /no_think' },
    { role: 'user', content: 'Hello' },
  ],
  [
    { role: 'user', content: [{ type: 'text', text: 'In parts' }] },
    { role: 'assistant', content: '<think>\nInline.\n</think>\n\nYes.', tool_calls: [] },
    { role: 'system', content: 'Later.' },
    { role: 'user', content: '' },
  ],
];

/** Conversations of several steps in every combination of the ways in which they differ. */
export function templateInputs(): TemplateInput[] {
  const conversations = ['', null, 'Let me look.'].flatMap((content) =>
    Array.from({ length: 16 }, (_, bits) => {
      const [reasoning = false, parallel = false, textArguments = false, system = false] = [1, 2, 4, 8].map(
        (bit) => (bits & bit) > 0,
      );
      return conversation({ content, reasoning, parallel, textArguments, system });
    }),
  );
  return [...CHATS, ...conversations].flatMap((messages) =>
    [[], SIMPLE_TOOLS, RICH_TOOLS].flatMap((tools) =>
      VARIABLES.map((variables) => ({
        messages,
        tools,
        variables: { bos_token: '<s>', eos_token: '</s>', ...variables },
      })),
    ),
  );
}
