import { MALFORMED, PROSE, parsersNamed, TRUNCATED, testReading } from '../../parser-kit/test/support.ts';

const clock = ['clock', {}];

testReading(parsersNamed('pythonic'), [
  [
    'reads every kind of literal',
    `[find(q='it\\'s', n=-2, on=True, max=None, tags=["a", 'b',], any={'k': [1.5e3, false]})]`,
    { calls: [['find', { q: "it's", n: -2, on: true, max: null, tags: ['a', 'b'], any: { k: [1500, false] } }]] },
  ],
  [
    "decodes Python's escapes",
    '[find(q="\\x41\\u00e9\\U0001F600\\101\\d\\n")]',
    { calls: [['find', { q: 'Aé😀A\\d\n' }]] },
  ],
  [
    "reads Python's other spellings of numbers",
    '[find(any=[.5, -1., +2, 1_000, 1.e3, 0o755, -0xFF])]',
    { calls: [['find', { any: [0.5, -1, 2, 1000, 1000, 493, -255] }]] },
  ],
  ...['007', '1__0', '.', '1_', '0x', '1.2.3'].map((word) => [`${word} is no number`, `[find(n=${word})]`, MALFORMED]),
  [
    'reads tuples as arrays',
    '[find(tags=("a",), any=((1, 2), ()))]',
    { calls: [['find', { tags: ['a'], any: [[1, 2], []] }]] },
  ],
  [
    'one value in parentheses is no tuple',
    '[find(tags=("a")), clock()]',
    { content: '[find(tags=("a"))', calls: [clock], problems: ['malformed_call'] },
  ],
  ['reads a triple-quoted string', '[find(q="""a "b"\n)]""")]', { calls: [['find', { q: 'a "b"\n)]' }]] }],
  [
    'reads a list over several lines',
    '[\n  find(\n    n = "2",\n  ),\n  clock(),\n]',
    { calls: [['find', { n: 2 }], clock] },
  ],
  ['keeps text around the list', 'Wait. [clock()] Done.', { content: 'Wait.  Done.', calls: [clock] }],
  ["reads Llama 4's wrapper", '<|python_start|>[clock()]<|python_end|>', { calls: [clock] }],
  [
    'returns an unknown tool after a tag',
    '<|python_tag|>[web.open(id=1)]',
    { calls: [['web.open', { id: 1 }]], problems: ['unknown_tool'] },
  ],
  ['reads a list that lacks its bracket at a stop', '[clock()', { calls: [clock] }],
  [
    'a broken call spoils no other',
    '[clock(), find(n=f(1, 2)), clock()]',
    { content: 'find(n=f(1, 2))', calls: [clock, clock], problems: ['malformed_call'] },
  ],
  ['a later call can be cut off', '[clock(), find(q="a', { ...TRUNCATED, content: 'find(q="a', calls: [clock] }],
  ['evaluates nothing', `[find(q=__import__('os').getcwd())]`, MALFORMED],
  ['refuses arithmetic', '[find(n=6 * 7)]', MALFORMED],
  ['refuses a positional argument', '[find("a")]', MALFORMED],
  ['a list that names no tool is prose', 'Use [len(x), 2] or [find].', PROSE],
  ['a fence holds no calls', '```python\n[clock()]\n```', PROSE],
]);
