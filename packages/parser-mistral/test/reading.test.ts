import { MALFORMED, PROSE, parsersNamed, TRUNCATED, testReading } from '../../parser-kit/test/support.ts';

const clock = ['clock', {}];
const CLOCK = '{"name": "clock", "arguments": {}}';

testReading(parsersNamed('mistral'), [
  [
    'reads the list form',
    `[TOOL_CALLS] [{"name": "find", "arguments": {"n": "2"}, "id": "a1B2c3D4e"}, ${CLOCK}]`,
    { calls: [['find', { n: 2 }], clock] },
  ],
  ['reads the form with ids', '[TOOL_CALLS]find[CALL_ID]a1B2c3D4e[ARGS]{"n": 2}', { calls: [['find', { n: 2 }]] }],
  [
    'reads the plain form, with or without its second marker',
    '[TOOL_CALLS]find[ARGS]{"n": 2}[TOOL_CALLS]clock{}',
    { calls: [['find', { n: 2 }], clock] },
  ],
  ['keeps text around the calls', `Wait.[TOOL_CALLS][${CLOCK}] Done.`, { content: 'Wait. Done.', calls: [clock] }],
  [
    'a marker inside a string is data',
    '[TOOL_CALLS]find[ARGS]{"q": "[TOOL_CALLS]clock[ARGS]{}"}',
    { calls: [['find', { q: '[TOOL_CALLS]clock[ARGS]{}' }]] },
  ],
  ['returns an unknown tool', '[TOOL_CALLS]other[ARGS]{}', { calls: [['other', {}]], problems: ['unknown_tool'] }],
  [
    'a broken call spoils no other',
    '[TOOL_CALLS]find[ARGS]{"n": }[TOOL_CALLS]clock[ARGS]{}',
    { content: '[TOOL_CALLS]find[ARGS]{"n": }', calls: [clock], problems: ['malformed_call'] },
  ],
  [
    'a broken item spoils no other',
    `[TOOL_CALLS][${CLOCK}, {"name": 1}, ${CLOCK}]`,
    { content: '{"name": 1}', calls: [clock, clock], problems: ['malformed_call'] },
  ],
  ['reads a list that lacks its bracket at a stop', `[TOOL_CALLS][${CLOCK}`, { calls: [clock] }],
  ['refuses an empty list', '[TOOL_CALLS][]', MALFORMED],
  ['refuses a stop inside the arguments', '[TOOL_CALLS]find[ARGS]{"n": 2', MALFORMED],
  ['is cut off inside the arguments', '[TOOL_CALLS]find[ARGS]{"n": 2', TRUNCATED],
  ['JSON with no marker is prose', `[${CLOCK}]`, PROSE],
]);
