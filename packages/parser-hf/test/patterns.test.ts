import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ArrivingText } from '../src/patterns/arriving-text.ts';
import { Matcher } from '../src/patterns/matcher.ts';
import { compileProgram } from '../src/patterns/program.ts';
import { fromPython } from '../src/patterns/python-syntax.ts';

/** The match at each position, of a text that arrives a code unit at a time. */
function matchesOf(source, whole) {
  const text = new ArrivingText();
  const matcher = new Matcher(compileProgram(source), text);
  const units = whole.split('');
  return Array.from(whole, (_, position) => {
    const reading = matcher.matchAt(position);
    let step = reading.next();
    for (; !step.done; step = reading.next()) units.length > 0 ? text.add(units.shift()) : text.end('stop');
    return step.value && text.slice(position, step.value.end);
  });
}

test('matches as a RegExp does', () => {
  const atom = fc.constantFrom('a', 'b', '.', '[^a]', '😀', '(?:ab|a)', '(?:a+b)');
  const repeated = fc.tuple(atom, fc.constantFrom('', '*', '+?', '?', '*?', '{1,2}')).map((parts) => parts.join(''));
  const piece = fc.oneof(
    repeated,
    repeated,
    fc.constantFrom('|', '^', '$', '(?=a*b)', '(?!b)', '(?<=a)', '(?<!ab|b)', '(?:a+)*'),
  );
  const texts = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '😀'), maxLength: 8 });
  const property = fc.property(fc.array(piece, { maxLength: 5 }), texts, (pieces, text) => {
    const native = new RegExp(pieces.join(''), 'suy');
    const expected = [...text].map((_, position, all) => {
      native.lastIndex = all.slice(0, position).join('').length;
      return native.exec(text)?.[0];
    });
    expect(matchesOf(pieces.join(''), text)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  [String.raw`\w+\b`, 'größe2 x', 'größe2'],
  [String.raw`[\w.\-]+\"`, 'a.é-"', 'a.é-"'],
  ['{"a"}]', '{"a"}]', '{"a"}]'],
  ['a{,2}', 'aaa', 'aa'],
  ['[]a]+[^]a]', 'a]b', 'a]b'],
  ['a$', 'a\n', 'a'],
  [String.raw`a\Z`, 'a\n', undefined],
  [String.raw`(?s)\A.\s\d`, '\n\x85٣', '\n\x85٣'],
])("reads %s in Python's dialect", (pattern, text, expected) => {
  expect(matchesOf(fromPython(pattern), text)[0]).toBe(expected);
});
