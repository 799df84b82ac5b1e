import type { BodyDescription, CallDescription } from '@tenon/parser-kit';
import type { Family } from './family.ts';
import { withFunctionsVariable, withKimiIds, withToolsInSystemMessage } from './history.ts';

/** Each call as an object between two markers. */
const each = (opener: string, closer: string, padding = '', separator = '\n') =>
  ({
    layout: 'tagged',
    opener,
    closer,
    padding,
    separator,
    body: 'json',
    opensBefore: '\\s*[{<]',
    fences: true,
  }) as const;

/** All calls as a JSON list after a marker. */
const list = (opener: string, closer: string, body: BodyDescription = 'json') =>
  ({ layout: 'list', opener, closer, start: '[', separator: ', ', end: ']', body }) as const;

const kimi = (part: string) => `<|tool_call${part}|>`;
const KIMI_K2: CallDescription = {
  layout: 'tagged',
  block: { opener: kimi('s_section_begin'), closer: kimi('s_section_end') },
  opener: kimi('_begin'),
  closer: kimi('_end'),
  markers: ['s_section_begin', 's_section_end', '_begin', '_end', '_argument_begin'].map(kimi),
  fences: true,
  body: { beforeName: 'functions.', beforeArguments: `:{{index}}${kimi('_argument_begin')}` },
};

const COHERE: CallDescription = {
  ...list('<|START_ACTION|>', '<|END_ACTION|>', {
    json: '{"tool_call_id": "{{index}}", "tool_name": "{{name}}", "parameters": {{arguments}}}',
  }),
  start: '[\n    ',
  separator: ',\n    ',
  end: '\n]',
};

const INKLING: CallDescription = {
  layout: 'tagged',
  header: '{{name}}',
  opener: '<|content_invoke_tool_json|>',
  closer: '<|end_message|>',
  separator: '<|message_model|>',
  lead: '<|message_model|>',
  markers: ['<|content_invoke_tool_json|>', '<|end_message|>', '<|message_model|>'],
  fences: true,
  body: { json: '{"name":"{{name}}","args":{{arguments}}}', whitespace: 'none' },
};

const plamo = (part: string) => `<|plamo:${part}:plamo|>`;
const PLAMO_JSON = ['<|plamo:constrain|>', '<|plamo:msg|>'];
const PLAMO: CallDescription = {
  layout: 'tagged',
  block: { opener: plamo('begin_tool_requests'), closer: plamo('end_tool_requests') },
  opener: plamo('begin_tool_request'),
  closer: plamo('end_tool_request'),
  markers: ['requests', 'request', 'name', 'arguments']
    .flatMap((part) => [plamo(`begin_tool_${part}`), plamo(`end_tool_${part}`)])
    .concat(PLAMO_JSON),
  fences: true,
  body: {
    beforeName: plamo('begin_tool_name'),
    beforeArguments: plamo('end_tool_name') + plamo('begin_tool_arguments') + PLAMO_JSON.join('json'),
    afterArguments: plamo('end_tool_arguments'),
  },
};

const GIGACHAT_ROLE = ['<|message_sep|>', '<|role_sep|>'];

/** The families whose arguments are a JSON object. */
export const JSON_FAMILIES: readonly Family[] = [
  [['kimi_k2'], { signs: [kimi('s_section_begin')], calls: KIMI_K2, reshapeHistory: withKimiIds }],
  [['cohere_command3', 'cohere_command4'], { signs: ['<|START_ACTION|>'], calls: COHERE, thoughtField: 'tool_plan' }],
  [['nemotron_json'], { signs: ['<TOOLCALL>'], calls: list('<TOOLCALL>', '</TOOLCALL>') }],
  [
    ['granite'],
    // Granite 3.1 and later spell the marker as plain text at times.
    {
      signs: ['<|tool_call|>', '<|start_of_role|>'],
      calls: { ...list('<|tool_call|>', ''), otherOpeners: ['<tool_call>'] },
    },
  ],
  [['granite-20b-fc'], { calls: each('<function_call>', '', ' ') }],
  [
    ['phi4_mini_json'],
    { signs: ['functools[', '<|end|>'], calls: list('functools', '') },
    {
      signs: ['<|/tool|>'],
      calls: { ...list('<|tool_call|>', '<|/tool_call|>'), otherOpeners: ['functools'] },
      reshapeHistory: withToolsInSystemMessage,
    },
  ],
  [
    ['firefunction'],
    {
      signs: ['functools[', '<|eot_id|>'],
      calls: { ...list('functools', ''), lead: ' ' },
      reshapeHistory: withFunctionsVariable,
    },
  ],
  [['hunyuan_a13b'], { signs: ['<tool_calls>', '<|extra_0|>'], calls: list('<tool_calls>', '</tool_calls>') }],
  [
    ['minimax'],
    {
      signs: ['<tool_calls>', '<beginning_of_sentence>'],
      calls: { ...list('<tool_calls>', '</tool_calls>'), start: '\n', separator: '\n', end: '\n' },
    },
  ],
  [
    ['apertus'],
    {
      signs: ['<|tools_prefix|>'],
      calls: list('<|tools_prefix|>', '<|tools_suffix|>', {
        beforeName: '{"',
        beforeArguments: '": ',
        afterArguments: '}',
      }),
    },
  ],
  [
    ['gigachat3'],
    { signs: ['<|function_call|>', '<|role_sep|>'], calls: { ...each('<|function_call|>', ''), single: true } },
    {
      signs: ['function call', '<|role_sep|>'],
      calls: {
        ...each('<|message_sep|>\n\nfunction call<|role_sep|>', '', '\n'),
        single: true,
        markers: GIGACHAT_ROLE,
      },
    },
  ],
  [['inkling'], { signs: [INKLING.opener], calls: INKLING, stopTokens: ['<|content_model_end_sampling|>'] }],
  [['plamo3'], { signs: ['plamo:begin_tool_request'], calls: PLAMO }],
  [['longcat'], { signs: ['<longcat_tool_call>'], calls: each('<longcat_tool_call>', '</longcat_tool_call>', '\n') }],
  [
    ['internlm'],
    {
      signs: ['<|action_start|>'],
      calls: {
        ...each('<|action_start|><|plugin|>', '<|action_end|>'),
        body: { json: '{"name": "{{name}}", "parameters": {{arguments}}}' },
        markers: ['<|action_start|>', '<|plugin|>', '<|action_end|>'],
        single: true,
      },
    },
  ],
];
