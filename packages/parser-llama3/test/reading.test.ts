import { MALFORMED, PROSE, parsersNamed, TRUNCATED, testReading } from '../../parser-kit/test/support.ts';

const CLOCK = '{"name": "clock", "parameters": {}}';
const clock = ['clock', {}];

testReading(parsersNamed('llama3_json'), [
  ['reads a name that comes last', '{"parameters": {"n": "2"}, "name": "find"}', { calls: [['find', { n: 2 }]] }],
  ['reads calls on separate lines', `${CLOCK}\n${CLOCK}`, { calls: [clock, clock] }],
  [
    'reads a call after a stray brace',
    `A block opens with { ${CLOCK}`,
    { content: 'A block opens with {', calls: [clock] },
  ],
  ['reads a call after a JSON answer', `{"a": [1, "}"]} ${CLOCK}`, { content: '{"a": [1, "}"]}', calls: [clock] }],
  ['reads a call after a citation', `See [1]. ${CLOCK}`, { content: 'See [1].', calls: [clock] }],
  ['keeps a semicolon before prose', `${CLOCK}; that is all`, { content: '; that is all', calls: [clock] }],
  ['keeps a semicolon before a JSON answer', `${CLOCK}; {"a": 1}`, { content: '; {"a": 1}', calls: [clock] }],
  ['a last brace completes a call at the limit', CLOCK, { finish: 'length', calls: [clock] }],
  [
    'a broken call spoils no other',
    `{"name": "find", "parameters": {"n": x}}; ${CLOCK}`,
    { content: '{"name": "find", "parameters": {"n": x}}', calls: [clock], problems: ['malformed_call'] },
  ],
  [
    'a broken call ends at its brace',
    '{"name": "find", "parameters": {n: 1}} Sorry.',
    { ...MALFORMED, finish: 'length' },
  ],
  ['a missing brace at a stop is malformed', '{"name": "find", "parameters": {}', MALFORMED],
  ['a built-in call is malformed', '<|python_tag|>brave_search.call(query="x")', MALFORMED],
  ['whatever follows the tag can be cut off', '<|python_tag|>{"na', TRUNCATED],
  ['bare JSON that has named no tool is not cut off', '{"name": "fin', { ...PROSE, finish: 'length' }],
  ['a call in an array of an answer is data', `{"calls": [${CLOCK}]}`, PROSE],
]);
