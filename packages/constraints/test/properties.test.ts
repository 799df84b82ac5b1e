import { expect, test } from 'vitest';
import { generators } from './random-schemas.ts';
import { compiler, fits, matcherOf, seeded, validatorOf, walk } from './support.ts';

/** Random schemas that have a value, each with its own source of randomness. */
function* schemas(firstSeed, count) {
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const random = seeded(seed);
    const { schema: make, value } = generators(random);
    const schema = make();
    const validate = validatorOf(schema);
    try {
      compiler.check({ type: 'value', schema });
    } catch (error) {
      expect({ schema, code: error.code }).toEqual({ schema, code: 'invalid_grammar' });
      expect({ schema, fitting: Array.from({ length: 30 }, () => value()).filter((each) => validate(each)) }).toEqual({
        schema,
        fitting: [],
      });
      continue;
    }
    yield { schema, validate, random, value };
  }
}

test('agrees with ajv on random values of random schemas', () => {
  for (const { schema, validate, value } of schemas(0, 150)) {
    const disputed = Array.from({ length: 30 }, () => value()).filter((each) => fits(schema, each) !== validate(each));
    expect({ schema, disputed }).toEqual({ schema, disputed: [] });
  }
});

test('ends random walks in valid values, and accepts no invalid mutation of one', () => {
  let ended = 0;
  for (const { schema, validate, random } of schemas(150, 100)) {
    for (const keyOrder of ['any', 'schema']) {
      const grammar = { type: 'value', schema, keyOrder, syntax: { whitespace: 'none' } };
      const text = walk(matcherOf(grammar), random, keyOrder === 'any');
      if (text === undefined) continue;
      ended++;
      const mutations = Array.from({ length: 10 }, () => {
        const [at, from] = [random(text.length), random(text.length)];
        return text.slice(0, at) + text.slice(from, from + random(5)) + text.slice(at + random(3));
      });
      const accepted = [text, ...mutations.filter((mutation) => compiler.matches(grammar, mutation))];
      expect({ schema, invalid: accepted.filter((each) => !validate(JSON.parse(each))) }).toEqual({
        schema,
        invalid: [],
      });
    }
  }
  expect(ended).toBeGreaterThan(150);
});

test('exports GBNF that allows only valid values', () => {
  let ended = 0;
  for (const { schema, validate, random } of schemas(300, 60)) {
    const { source, warnings } = compiler.toGbnf({
      type: 'value',
      schema,
      lenient: true,
      syntax: { whitespace: 'none' },
    });
    const text = warnings.length === 0 ? walk(matcherOf({ type: 'gbnf', source }), random) : undefined;
    if (text === undefined) continue;
    ended++;
    expect({ schema, text, valid: validate(JSON.parse(text)) }).toEqual({ schema, text, valid: true });
  }
  expect(ended).toBeGreaterThan(20);
});

test('agrees with RegExp on random patterns', () => {
  const random = seeded(3);
  const pick = (items) => items[random(items.length)];
  const pattern = (depth) => {
    if (depth === 0) return pick(['a', 'b', '.', '[^a]', '\\s', '\\w', 'é', '^', '$', '\\b', '']);
    const [a, b] = [pattern(depth - 1), pattern(random(depth))];
    return pick([
      a + b,
      a + b,
      `(${a}|${b})`,
      `(${a})${pick(['*', '+', '?', '{2}', '{1,3}'])}`,
      `(?${pick('=!')}${a})${b}`,
    ]);
  };
  let compared = 0;
  for (let count = 0; count < 300; count++) {
    const schema = { pattern: pattern(4) };
    if (compiler.check({ type: 'value', schema, lenient: true }).length > 0) continue;
    const texts = Array.from({ length: 20 }, () => Array.from({ length: random(5) }, () => pick('ab é\n')).join(''));
    const disputed = texts.filter((text) => fits(schema, text) !== new RegExp(schema.pattern, 'u').test(text));
    expect({ schema, disputed }).toEqual({ schema, disputed: [] });
    compared++;
  }
  expect(compared).toBeGreaterThan(200);
});

const SAMPLES = {
  schema: [
    JSON.stringify({
      type: 'object',
      properties: { a: { $ref: '#/$defs/n' }, b: { type: 'array', items: [{ pattern: '^a+$' }], maxItems: 10 } },
      required: ['a'],
      oneOf: [{ dependencies: { a: ['b'] } }, { not: { enum: [1, {}] } }],
      $defs: { n: { multipleOf: 0.5, minimum: 10, format: 'int32' } },
    }),
    (text) => ({ type: 'value', schema: JSON.parse(text) }),
  ],
  regex: [String.raw`^(?:[a-f\d]{2,4}|\p{Lu}+?)(?!x)\.(é|\u{1F600})*\b$`, (pattern) => ({ type: 'regex', pattern })],
  gbnf: [
    String.raw`root ::= (item ("," item)*)? # list${'\n'}item ::= [^,\x00-\x1F]{1,3} | "(" root ")" | "\u00e9" .`,
    (source) => ({ type: 'gbnf', source }),
  ],
  'structural tag': [
    JSON.stringify({
      format: {
        type: 'triggered_tags',
        triggers: ['<t'],
        tags: [
          {
            begin: '<t>',
            content: { type: 'repeat', min: 1, max: 20, content: { type: 'regex', pattern: 'a' } },
            end: ['>'],
          },
        ],
      },
    }),
    (text) => ({ type: 'structural-tag', tag: JSON.parse(text) }),
  ],
};

test.each(Object.entries(SAMPLES))(
  'a damaged %s works or is refused with a named error',
  (name, [sample, grammarOf]) => {
    const random = seeded(4);
    const isJson = sample.startsWith('{');
    const oddities = ['null', '-1', '1e999', '0.5', '""', '"("', '[]', '{}', '[null]', 'true', '"__proto__"', '"#"'];
    const damage = (text) => {
      if (isJson)
        return text.replace(/(?<=[:[,])("[^"]*"(?!:)|[\d.]+|\[[^[\]{]*\])/g, (value) =>
          random(8) ? value : oddities[random(12)],
        );
      const [at, from] = [random(text.length), random(text.length)];
      return text.slice(0, at) + text.slice(from, from + random(6)) + text.slice(at + random(4));
    };
    const outcomes = new Set();
    for (let count = 0; count < 250; count++) {
      const grammar = grammarOf(damage(sample));
      try {
        const matcher = matcherOf(grammar);
        if (count % 10 === 0) walk(matcher, random, true);
        outcomes.add('works');
      } catch (error) {
        expect(error.code, `${name} ${JSON.stringify(grammar)}: ${error.stack}`).toMatch(
          /^(invalid_grammar|unenforceable)$/,
        );
        outcomes.add('refused');
      }
    }
    expect(outcomes.size).toBe(2);
  },
);
