import { describe } from 'vitest';
import { MALFORMED, PROSE, parsersNamed, TRUNCATED, testReading } from '../../parser-kit/test/support.ts';

describe('qwen3_xml', () => {
  const value = (key, text) => `<parameter=${key}>\n${text}\n</parameter>\n`;
  const call = (name, ...values) => `<tool_call>\n<function=${name}>\n${values.join('')}</function>\n</tool_call>`;

  testReading(parsersNamed('qwen3_xml'), [
    [
      'types the members of an object',
      call('find', value('page', '{"size": "3"}')),
      { calls: [['find', { page: { size: 3 } }]] },
    ],
    [
      'only null itself is null where a string is allowed',
      call('find', value('note', 'nullable')),
      { calls: [['find', { note: 'nullable' }]] },
    ],
    [
      'keeps JSON of another type as a string',
      call('find', value('n', '[1]'), value('on', '1')),
      { calls: [['find', { n: '[1]', on: '1' }]], problems: ['malformed_arguments'] },
    ],
    [
      'an undeclared parameter in a value is data',
      call('find', value('q', 'a\n<parameter=other>\nb')),
      { calls: [['find', { q: 'a\n<parameter=other>\nb' }]] },
    ],
    [
      'a fence in a value hides no later call',
      call('find', value('q', '```')) + call('clock'),
      {
        calls: [
          ['find', { q: '```' }],
          ['clock', {}],
        ],
      },
    ],
    [
      'reads an empty value with no closer',
      call('find', '<parameter=q>\n', value('n', '1')),
      { calls: [['find', { q: '', n: 1 }]] },
    ],
    [
      'reads two functions in one block',
      '<tool_call><function=clock></function><function=find></function></tool_call>',
      {
        calls: [
          ['clock', {}],
          ['find', {}],
        ],
      },
    ],
    [
      'reads a bare function before prose',
      '<function=clock>\n</function> Done.',
      { content: 'Done.', calls: [['clock', {}]] },
    ],
    [
      'a broken call spoils no other',
      call('find', 'oops\n') + call('clock'),
      { content: call('find', 'oops\n'), calls: [['clock', {}]], problems: ['malformed_call'] },
    ],
    ['refuses a stop inside a value', '<tool_call>\n<function=find>\n<parameter=q>\nab', MALFORMED],
    ['refuses a function that never closes', `<tool_call>\n<function=find>\n${value('q', 'a')}`, MALFORMED],
    ['is cut off until the closer', '<tool_call>\n<function=clock>\n</function>\n', TRUNCATED],
    ['a bare function can be cut off', '<function=find>\n<parameter=q>\nab', TRUNCATED],
    ['a bare function of another name is prose', '<function=other>\n</function>\n</tool_call>', PROSE],
  ]);
});

describe('mimo', () => {
  const find = (values) => `<tool_call><function=find>${values}</function></tool_call>`;

  testReading(parsersNamed('mimo'), [
    [
      'trims nothing from a string',
      find('<parameter=q>\n a\n</parameter><parameter=n>2</parameter>'),
      { calls: [['find', { q: '\n a\n', n: 2 }]] },
    ],
    [
      'reads parallel calls among prose',
      `A${find('')}B${find('')}`,
      {
        content: 'AB',
        calls: [
          ['find', {}],
          ['find', {}],
        ],
      },
    ],
    ['is cut off inside a value', '<tool_call><function=find><parameter=q>a', TRUNCATED],
  ]);
});
