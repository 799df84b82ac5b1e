import { describe } from 'vitest';
import { MALFORMED, PROSE, parsersNamed, TRUNCATED, testReading } from '../../parser-kit/test/support.ts';

describe.each(['glm45', 'glm47'])('%s', (name) => {
  const gap = name === 'glm45' ? '\n' : '';
  const value = (key, text) => `<arg_key>${key}</arg_key>${gap}<arg_value>${text}</arg_value>${gap}`;
  const call = (tool, ...values) => `<tool_call>${tool}${gap}${values.join('')}</tool_call>`;

  testReading(parsersNamed(name), [
    [
      'types values by the schema',
      call('find', value('q', '12'), value('n', '12'), value('tags', '["a"]'), value('note', 'null')),
      { calls: [['find', { q: '12', n: 12, tags: ['a'], note: null }]] },
    ],
    ['trims keys but not strings', call('find', value(' q ', '\n a \n')), { calls: [['find', { q: '\n a \n' }]] }],
    ['trims the name of a tool on offer', call(' find ', value('n', '1')), { calls: [['find', { n: 1 }]] }],
    [
      'keeps text around parallel calls',
      `A${call('clock')}B${call('find')}C`,
      {
        content: 'ABC',
        calls: [
          ['clock', {}],
          ['find', {}],
        ],
      },
    ],
    [
      'tags inside a value are data',
      call('find', value('q', 'a </arg_value> b </tool_call>')),
      { calls: [['find', { q: 'a </arg_value> b </tool_call>' }]] },
    ],
    [
      'keeps an unreadable number as a string',
      call('find', value('n', 'ten')),
      { calls: [['find', { n: 'ten' }]], problems: ['malformed_arguments'] },
    ],
    [
      'returns an unknown tool',
      call('other', value('a', '1')),
      { calls: [['other', { a: 1 }]], problems: ['unknown_tool'] },
    ],
    [
      'reads a call that lacks its closer at a stop',
      `<tool_call>find${value('n', '1')}`,
      { calls: [['find', { n: 1 }]] },
    ],
    [
      'a broken call spoils no other',
      call('find', '<arg_key>n</arg_key>') + call('clock'),
      { content: call('find', '<arg_key>n</arg_key>'), calls: [['clock', {}]], problems: ['malformed_call'] },
    ],
    ["refuses another family's body", call('{"name": "clock"}'), MALFORMED],
    ['refuses a sentence for a name', '<tool_call>is the tag that opens a call', MALFORMED],
    ['is cut off until the closer', `<tool_call>find${value('n', '1')}`, TRUNCATED],
    ['an opener that is only mentioned is prose', 'Write <tool_call> and </tool_call> around it.', PROSE],
    ['a fence holds no calls', `\`\`\`\n${call('clock')}\n\`\`\``, PROSE],
  ]);
});
