import { MALFORMED, PROSE, parsersNamed, TRUNCATED, testReading } from '../../parser-kit/test/support.ts';

const Q = '<|"|>';
const call = (body) => `<|tool_call>call:${body}<tool_call|>`;

testReading(parsersNamed('gemma4'), [
  [
    'converts strings by the schema',
    call(`find{n:${Q}2${Q},tags:${Q}["a"]${Q},q:${Q}3${Q}}`),
    { calls: [['find', { n: 2, tags: ['a'], q: '3' }]] },
  ],
  [
    "reads the template's None where no string is allowed",
    call('find{max:None,q:None}'),
    { calls: [['find', { max: null, q: 'None' }]] },
  ],
  [
    'reads bare values that only look like numbers as strings',
    call('find{any:[007,1.2.3,-,12:30]}'),
    { calls: [['find', { any: ['007', '1.2.3', '-', '12:30'] }]] },
  ],
  [
    'keeps an unreadable number as a string',
    call('find{n:ten}'),
    { calls: [['find', { n: 'ten' }]], problems: ['malformed_arguments'] },
  ],
  ['reads nested empty containers', call('find{any:[[],{},[{}]]}'), { calls: [['find', { any: [[], {}, [{}]] }]] }],
  [
    'a broken call spoils no other',
    call('find{n 1}') + call('clock{}'),
    { content: call('find{n 1}'), calls: [['clock', {}]], problems: ['malformed_call'] },
  ],
  [
    'an unclosed string spoils one call',
    call(`find{q:${Q}a}`) + call(`find{q:${Q}b${Q}}`),
    { content: call(`find{q:${Q}a}`), calls: [['find', { q: 'b' }]], problems: ['malformed_call'] },
  ],
  ['refuses a missing brace', call('find{n:1'), MALFORMED],
  ['refuses a missing prefix before an unknown name', '<|tool_call>other{}<tool_call|>', MALFORMED],
  ['is cut off until the closer', '<|tool_call>call:clock{}', TRUNCATED],
  ['a body with no opener and an unknown name is prose', 'call:other{}', PROSE],
]);
