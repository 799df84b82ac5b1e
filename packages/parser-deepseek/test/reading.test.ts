import { describe } from 'vitest';
import { MALFORMED, PROSE, parsersNamed, TRUNCATED, testReading } from '../../parser-kit/test/support.ts';

const clock = ['clock', {}];

describe.each([
  ['deepseek_v3', (name, json) => `function<｜tool▁sep｜>${name}\n\`\`\`json\n${json}\n\`\`\``],
  ['deepseek_v31', (name, json) => `${name}<｜tool▁sep｜>${json}`],
])('%s', (parser, body) => {
  const call = (name, json = '{}') => `<｜tool▁call▁begin｜>${body(name, json)}<｜tool▁call▁end｜>`;
  const BEGIN = '<｜tool▁calls▁begin｜>';
  const block = (...calls) => `${BEGIN}${calls.join('\n')}<｜tool▁calls▁end｜>`;

  testReading(parsersNamed(parser), [
    [
      'keeps text around parallel calls',
      `Wait.${block(call('find', '{"n": "2"}'), call('clock'))} Done.`,
      { content: 'Wait. Done.', calls: [['find', { n: 2 }], clock] },
    ],
    [
      'a closer inside a string is data',
      block(call('find', '{"q": "```<｜tool▁call▁end｜>"}')),
      { calls: [['find', { q: '```<｜tool▁call▁end｜>' }]] },
    ],
    ['reads a call with no block', call('clock'), { calls: [clock] }],
    ['returns an unknown tool', block(call('other')), { calls: [['other', {}]], problems: ['unknown_tool'] }],
    [
      'a broken call spoils no other',
      block(call('clock'), call('find', '{n}'), call('clock')),
      { content: call('find', '{n}'), calls: [clock, clock], problems: ['malformed_call'] },
    ],
    ['a closed call counts though its block is cut off', BEGIN + call('clock'), { finish: 'length', calls: [clock] }],
    ['keeps the block of a lone broken call', block(call('find', '{"n": 1')), MALFORMED],
    ['is cut off until the closer', `${BEGIN}<｜tool▁call▁begin｜>${body('clock', '{}')}`, TRUNCATED],
    ['markers with ASCII bars are prose', block(call('clock')).replaceAll('｜', '|'), PROSE],
  ]);
});

describe.each([
  ['deepseek_v32', 'function_calls'],
  ['deepseek_v4', 'tool_calls'],
])('%s', (parser, tag) => {
  const opening = (key, isString) => `<｜DSML｜parameter name="${key}" string="${isString}">`;
  const value = (key, isString, text) => `${opening(key, isString)}${text}</｜DSML｜parameter>\n`;
  const call = (name, ...values) => `<｜DSML｜invoke name="${name}">\n${values.join('')}</｜DSML｜invoke>`;
  const block = (...calls) => `<｜DSML｜${tag}>\n${calls.join('\n')}\n</｜DSML｜${tag}>`;

  testReading(parsersNamed(parser), [
    [
      'takes strings verbatim and other values as JSON',
      block(call('find', value('any', true, ' 1\n'), value('tags', false, '["a"]')), call('clock')),
      { calls: [['find', { any: ' 1\n', tags: ['a'] }], clock] },
    ],
    [
      'converts a string where the schema allows none',
      block(call('find', value('n', true, '2'))),
      { calls: [['find', { n: 2 }]] },
    ],
    [
      'tells the string null from null',
      block(call('find', value('note', true, 'null'), value('max', false, 'null'))),
      { calls: [['find', { note: 'null', max: null }]] },
    ],
    [
      'keeps what is not JSON as a string',
      block(call('find', value('n', false, 'ten'))),
      { calls: [['find', { n: 'ten' }]], problems: ['malformed_arguments'] },
    ],
    [
      'reads a value that lacks its closer',
      block(call('find', `${opening('q', true)}a\n`, value('n', false, '1'))),
      { calls: [['find', { q: 'a', n: 1 }]] },
    ],
    [
      'keeps text around the block',
      `Wait.\n\n${block(call('clock'))}Done.`,
      { content: 'Wait.\n\nDone.', calls: [clock] },
    ],
    ['refuses text between parameters', block(call('find', 'oops')), MALFORMED],
    ['is cut off inside a value', `<｜DSML｜${tag}>\n<｜DSML｜invoke name="find">\n${opening('q', true)}a`, TRUNCATED],
  ]);
});
