import { MALFORMED, PROSE, parsersNamed, TRUNCATED, testReading } from '../../parser-kit/test/support.ts';

const NEXT = '<|end|><|start|>assistant';
const to = (name, body) => `<|channel|>commentary to=functions.${name} <|constrain|>json<|message|>${body}`;

testReading(parsersNamed('openai'), [
  [
    'reads a recipient at the very start',
    ' to=functions.find<|channel|>commentary json<|message|>{"n": "2"}',
    { calls: [['find', { n: 2 }]] },
  ],
  ['reads a call on the final channel', '<|channel|>final to=find<|message|>{}', { calls: [['find', {}]] }],
  [
    'drops only one prefix',
    to('functions.find', '{}'),
    { calls: [['functions.find', {}]], problems: ['unknown_tool'] },
  ],
  ['skips a stray header', `<|channel|>commentary to=assistant${to('clock', '{}')}`, { calls: [['clock', {}]] }],
  [
    'reads a call with no message marker',
    '<|channel|>commentary to=functions.find {"n": 1}',
    { calls: [['find', { n: 1 }]] },
  ],
  [
    'reads an answer after a call',
    `${to('clock', '{}')}${NEXT}<|channel|>final<|message|>Sent.`,
    { content: 'Sent.', calls: [['clock', {}]] },
  ],
  [
    'reads a message with no start',
    '<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>Yes.',
    { reasoning: 'Hm.', content: 'Yes.' },
  ],
  [
    'reads analysis with no message marker',
    `<|channel|>analysis Hm.${NEXT}<|channel|>final<|message|>Yes.`,
    { reasoning: 'Hm.', content: 'Yes.' },
  ],
  [
    'a broken call spoils no other',
    `${to('find', '{"n": }')}<|call|><|start|>assistant${to('clock', '')}`,
    { content: `${to('find', '{"n": }')}<|call|>`, calls: [['clock', {}]], problems: ['malformed_call'] },
  ],
  ['refuses a body that is a list', to('find', '[1]'), MALFORMED],
  ['refuses raw code', '<|channel|>analysis to=python code<|message|>print(1)', MALFORMED],
  ['is cut off in the header', '<|channel|>commentary to=functions.fi', TRUNCATED],
  ['is cut off until the call is closed', to('find', '{}'), TRUNCATED],
  ['a recipient in text with no header is prose', 'Send it to=bob now.', PROSE],
]);
