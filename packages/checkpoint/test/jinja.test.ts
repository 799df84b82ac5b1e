import { RawJson } from '@tenon/core';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { compileTemplate, MAX_TEMPLATE_LENGTH } from '../src/template/jinja/compile-template.ts';
import { MAX_CALL_DEPTH } from '../src/template/jinja/execute.ts';
import { MAX_NESTING } from '../src/template/jinja/syntax/token-stream.ts';
import fixture from './fixtures/jinja-cases.json' with { type: 'json' };

const variables = Object.fromEntries(
  Object.entries(fixture.variables).map(([name, text]) => [name, new RawJson(text)]),
);
const render = (template, given = variables) => compileTemplate(template).render(given);
const failure = (message) =>
  expect.objectContaining({ code: 'template_error', message: expect.stringMatching(message) });

afterEach(() => vi.useRealTimers());

// Each expected output is Jinja2's, and null where it fails. suites/python/templates.test.ts checks that.
test.each(Object.entries(fixture.behaviours))('%s', (_, cases) => {
  for (const [template, expected] of cases) {
    if (expected === null) expect.soft(() => render(template), template).toThrow(failure(/chat template/));
    else expect.soft(render(template), template).toBe(expected);
  }
});

test('reads JavaScript values as Python would read their JSON', () => {
  const value = {
    whole: 2,
    part: 0.5,
    big: 1e21,
    gone: undefined,
    list: [undefined],
    ...JSON.parse('{"__proto__": 1}'),
  };
  expect(render('{{ value }}', { value })).toBe(
    "{'whole': 2, 'part': 0.5, 'big': 1e+21, 'list': [None], '__proto__': 1}",
  );
});

test("has llama.cpp's from_json filter", () => {
  expect(render(`{{ '{"2": 1.0, "1": null}' | from_json }}`)).toBe("{'2': 1.0, '1': None}");
});

test('formats the local date', () => {
  vi.useFakeTimers({ now: new Date(2026, 1, 3, 15, 4, 5) });
  expect(render(`{{ strftime_now('%d %b %Y|%B %-d|%F %T|%A %I%p %j %%d') }}`)).toBe(
    '03 Feb 2026|February 3|2026-02-03 15:04:05|Tuesday 03PM 034 %d',
  );
});

test('renders the same with a BOM and CRLF', () => {
  const template = "{% if true %}\n{{ 'a\nb' }}\n{% endif %}\nc\n";
  expect(render(`\uFEFF${template.replaceAll('\n', '\r\n')}`)).toBe('a\nb\nc');
});

test('names the line and the cause of a failure', () => {
  expect(() => render('a\n\n{{ people[0].car.make }}')).toThrow(failure(/line 3: people\[0\]\.car is undefined/));
  expect(() => render('\n{% for x in y %}\n{% endif %}')).toThrow(failure(/line 3: the tag "endif"/));
  expect(() => render("{{ raise_exception('Roles must alternate') }}")).toThrow(failure(/: Roles must alternate$/));
});

describe('limits', () => {
  const grow = (start, step, end = '') =>
    `{% set s = namespace(x=${start}, y=${start}) %}{% for i in range(99) %}${step}{% endfor %}${end}`;
  const tree = (end) => grow('[]', '{% set s.x = [s.x, s.x] %}{% set s.y = [s.y, s.y] %}', end);
  const often = (value, body) => `{% set v = ${value} %}{% for i in range(99999) %}${body}{% endfor %}`;

  test.each([
    ['nested loops', often('range(99999)', '{% for j in v %}{% endfor %}')],
    ['a loop whose test never passes', often('range(99999)', '{% for j in v if false %}{% endfor %}')],
    ['branching recursion', '{% macro m(n) %}{{ m(n - 1) ~ m(n - 1) if n }}{% endmacro %}{{ m(60) }}'],
    ['a doubling string', grow("'x'", '{% set s.x = s.x + s.x %}')],
    ['a doubling list', grow('[1]', '{% set s.x = s.x + s.x %}')],
    ['a squaring integer', grow('3', '{% set s.x = s.x * s.x %}')],
    ['a huge power', '{{ 9 ** 999999999 }}'],
    ['a huge repetition', "{{ 'x' * 999999999 }}"],
    ['a huge list', '{{ [0] * 999999999 }}'],
    ['a huge replacement', "{% set x = 'x' * 99999 %}{{ x.replace('x', x) }}"],
    ['a huge join', "{{ range(99999) | join('x' * 99999) }}"],
    ['a huge padding', "{{ '%999999999s' % 1 }}"],
    ['a huge indent', '{{ [[1]] | tojson(indent=999999999) }}'],
    ['a huge output', often("'x' * 99999", '{{ v }}')],
    ['repeated scans', often("'x' * 999999", "{{ 'y' in v }}")],
    ['printing shared lists', tree('{{ s.x }}')],
    ['writing shared lists as JSON', tree('{{ s.x | tojson }}')],
    ['comparing shared lists', tree('{{ s.x == s.y }}')],
  ])('stops %s', (_, template) => {
    expect(() => render(template)).toThrow(failure(/more than|longer than/));
  });

  test('survives a namespace that holds itself', () => {
    expect(() => render('{% set s = namespace() %}{% set s.x = s %}{{ s }}')).toThrow(failure(/failed/));
  });

  test('allows recursion, nesting and length up to their limits', () => {
    const recursing = (depth) => `{% macro m(n) %}{{ m(n - 1) if n > 1 else 'end' }}{% endmacro %}{{ m(${depth}) }}`;
    expect(render(recursing(MAX_CALL_DEPTH))).toBe('end');
    expect(() => render(recursing(MAX_CALL_DEPTH + 1))).toThrow(failure(/recurses deeper/));
    const nesting = (depth) => `{{ ${'('.repeat(depth - 1)}1${')'.repeat(depth - 1)} }}`;
    expect(render(nesting(MAX_NESTING))).toBe('1');
    expect(() => render(nesting(MAX_NESTING + 1))).toThrow(failure(/nests deeper/));
    expect(render('x'.repeat(MAX_TEMPLATE_LENGTH))).toHaveLength(MAX_TEMPLATE_LENGTH);
    expect(() => render('x'.repeat(MAX_TEMPLATE_LENGTH + 1))).toThrow(failure(/longer than/));
  });

  test('grows with the input', () => {
    const messages = Array.from({ length: 1000 }, () => ({ role: 'user', content: 'x'.repeat(10_000) }));
    const template =
      "{% for m in messages %}{% for n in messages if n.role == 'tool' %}{% endfor %}{{ m.content | trim }}{% endfor %}";
    expect(render(template, { messages })).toHaveLength(10_000_000);
  });

  test('gives text or a template_error for any splice of templates', () => {
    const templates = fc.constantFrom(
      ...Object.values(fixture.behaviours)
        .flat()
        .map(([template]) => template),
    );
    const property = fc.property(templates, templates, fc.nat(200), fc.nat(200), (first, second, end, start) => {
      try {
        expect(render(first.slice(0, end) + second.slice(start))).toBeTypeOf('string');
      } catch (error) {
        expect(error).toEqual(failure(/chat template/));
        expect(error.cause).not.toBeInstanceOf(TypeError);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });
});
