import { MALFORMED, PROSE, parsersNamed, TRUNCATED, testReading } from '../../parser-kit/test/support.ts';

const call = (json) => `<tool_call>\n${json}\n</tool_call>`;
const find = (json) => call(`{"name": "find", "arguments": ${json}}`);
const CLOCK = call('{"name": "clock"}');
const brokenThenClock = (broken) => [
  `${broken}\n${CLOCK}`,
  { content: broken, calls: [['clock', {}]], problems: ['malformed_call'] },
];

testReading(parsersNamed('hermes'), [
  [
    'converts strings at any depth',
    find('{"page": {"size": "3"}, "max": "0.5", "any": "1"}'),
    { calls: [['find', { page: { size: 3 }, max: 0.5, any: '1' }]] },
  ],
  [
    'converts a string inside a converted string',
    find(JSON.stringify({ page: '{"size": "3"}' })),
    { calls: [['find', { page: { size: 3 } }]] },
  ],
  [
    'types arguments that come before the name',
    call('{"arguments": {"n": "2"}, "id": 7, "name": "find"}'),
    { calls: [['find', { n: 2 }]] },
  ],
  [
    'keeps a fraction where an integer is wanted as a string',
    find('{"n": "2.5"}'),
    { calls: [['find', { n: '2.5' }]], problems: ['malformed_arguments'] },
  ],
  ['takes null for no arguments', find('null'), { calls: [['find', {}]] }],
  [
    'a fence inside a string hides no later call',
    `${find('{"q": "a\n```\nb"}')}\n${CLOCK}`,
    {
      calls: [
        ['find', { q: 'a\n```\nb' }],
        ['clock', {}],
      ],
    },
  ],
  [
    'backticks inside a line are no fence',
    `Use \`\`\` here. ${CLOCK}`,
    { content: 'Use ``` here.', calls: [['clock', {}]] },
  ],
  [
    'reads a call that lacks its closer before the next',
    `<tool_call>{"name": "find"}\n${CLOCK}`,
    {
      calls: [
        ['find', {}],
        ['clock', {}],
      ],
    },
  ],
  [
    'reads a call that lacks its closer before prose',
    '<tool_call>{"name": "clock"} Done.',
    { content: 'Done.', calls: [['clock', {}]] },
  ],
  ['a missing quote spoils one call', ...brokenThenClock(find('{"q": "open}'))],
  ['an unescaped quote spoils one call', ...brokenThenClock(find('{"q": "a 5" disk"}'))],
  ['a closer in a string of a broken call is data', ...brokenThenClock(find('{n: 1, "q": "</tool_call>"}'))],
  ['a brace too many spoils one call', ...brokenThenClock(find('{}}'))],
  ['repairs no trailing comma', find('{"n": 1,}'), MALFORMED],
  ['repairs no single quotes', call("{'name': 'clock'}"), MALFORMED],
  ['repairs no escape', find('{"q": "\\d"}'), MALFORMED],
  ['refuses arguments that are a list', find('[1]'), MALFORMED],
  ['refuses a call with no name', call('{"arguments": {}}'), MALFORMED],
  ['refuses two objects in one call', call('{"name": "clock"}\n{"name": "clock"}'), MALFORMED],
  ['is cut off inside the closer', '<tool_call>{"name": "clock"}</tool_', TRUNCATED],
  ['a closed call is malformed even at the limit', find('{n}'), { ...MALFORMED, finish: 'length' }],
  ['an opener at the limit is prose', 'So <tool_call>\n', { ...PROSE, finish: 'length' }],
  ['a stray closer is prose', 'Done.</tool_call>', PROSE],
]);
