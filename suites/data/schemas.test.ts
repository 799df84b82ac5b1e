// Real schemas through the masks of a real tokenizer.
import assert from 'node:assert/strict';
import { checkpoint } from '@tenon/checkpoint';
import { createConstraintCompiler } from '@tenon/constraints';
import { createHost, createValidator, type Matcher, TenonError, TOKENIZER, type Validator } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { test } from 'vitest';
import { sharedData } from '../../support/needs.ts';
import { readSchemaCases, type SchemaCase } from '../../support/schema-cases.ts';

/** Their valid instances break keywords that the schema's draft ignores, and that Tenon and ajv apply. */
const KNOWN_FAILURES = ['Github_medium---o39097', 'JsonSchemaStore---drupal-libraries'];
const MAX_WALK = 400;
const ODD_VALUES = [null, true, 0, -1, 0.5, 1e9, '', ' ', 'x', 'x'.repeat(300), [], [null], {}, { x: 1 }];

const cases = readSchemaCases(sharedData('schemas'));
const host = createHost({ plugins: [checkpoint('ibm-granite/granite-4.0-350m')] });
const tokenizer = await host.get(TOKENIZER);
await host.dispose();
const { vocabulary } = tokenizer;
const compiler = createConstraintCompiler();

let seed = 1;
function random(bound: number): number {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * bound);
}

const grammarOf = ({ schema }: SchemaCase) => ({ type: 'value', schema }) as const;
const isSet = (mask: Uint32Array, id: number) => ((mask[id >> 5] ?? 0) & (1 << id)) !== 0;
const idsOf = (text: string) => tokenizer.encode(tokenizer.shield(text));

/** The gate's validator, for the schemas that ajv compiles. */
const validators = new Map<SchemaCase, Validator>();
for (const each of cases) {
  try {
    if (isObject(each.schema)) validators.set(each, createValidator(each.schema));
  } catch (error) {
    if (!TenonError.isInstance(error)) throw error;
  }
}

test(`of ${cases.length} schemas, all but ${KNOWN_FAILURES.length} pass, and none accepts an invalid instance`, () => {
  const failing = cases.filter((each) => {
    const compiled = compiler.compile(grammarOf(each), vocabulary);
    const accepted = each.texts.map((text) => {
      const matcher = compiled.createMatcher();
      return idsOf(text).every((id) => isSet(matcher.mask(), id) && matcher.accept(id)) && matcher.mayStop();
    });
    assert.ok(!accepted.some((yes, index) => yes && !each.valid[index]), `${each.id} accepts an invalid instance.`);
    return accepted.some((yes, index) => yes !== each.valid[index]);
  });
  assert.deepEqual(
    failing.map(({ id }) => id),
    KNOWN_FAILURES,
  );
});

/** Mostly tokens of the schema's own instances, so that walks reach its keys, and more and more those that close. */
function walk(matcher: Matcher, guides: readonly number[], closers: readonly number[]): string | undefined {
  const decoder = tokenizer.createDecoder();
  let text = '';
  for (let step = 0; step < MAX_WALK; step++) {
    if (matcher.mayStop()) return text + decoder.end();
    const mask = matcher.mask();
    const liked = (random(60) < step ? closers : guides).filter((id) => isSet(mask, id));
    let id = (random(4) > 0 ? liked[random(liked.length)] : undefined) ?? random(vocabulary.size);
    while (!isSet(mask, id)) id = (mask[id >> 5] ? id + 1 : (id | 31) + 1) % vocabulary.size;
    assert.ok(matcher.accept(id), `A token in the mask is refused after ${text}`);
    text += decoder.push(id);
  }
  return undefined;
}

test('random walks through the masks end in values that ajv accepts', () => {
  const closers = ['"', '}', ']', ',', ':'].flatMap(idsOf);
  let ended = 0;
  for (const [each, validate] of validators) {
    const guides = [...new Set(idsOf(each.texts[0] ?? ''))];
    for (const closed of [true, false]) {
      const grammar = { ...grammarOf(each), closed, syntax: { whitespace: 'spaced' } } as const;
      const text = walk(compiler.compile(grammar, vocabulary).createMatcher(), guides, closers);
      if (text === undefined) continue;
      assert.equal(validate(JSON.parse(text)), undefined, `${each.id} allows ${text}`);
      ended++;
    }
  }
  console.log(`      ${ended} of ${2 * validators.size} walks ended within ${MAX_WALK} tokens`);
  assert.ok(ended > validators.size);
});

function mutate(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || random(6) === 0) {
    if (typeof value === 'string' && random(2)) return [value.slice(1), `${value}!`, value.toUpperCase()][random(3)];
    return typeof value === 'number' && random(2)
      ? [-value, value + 0.5, value * 1000][random(3)]
      : ODD_VALUES[random(ODD_VALUES.length)];
  }
  const entries = Object.entries(value);
  const at = random(entries.length);
  const [key = 'x', member = null] = entries[at] ?? [];
  const change = random(6);
  if (change === 0) entries.splice(at, 1);
  else if (change === 1) entries.push([`${key}x`, member]);
  else entries[at] = [key, mutate(member)];
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

test('mutated instances that ajv rejects are never accepted', () => {
  let rejected = 0;
  for (const [each, validate] of validators) {
    for (const text of each.texts.filter((_, index) => each.valid[index])) {
      for (let count = 0; count < 8; count++) {
        const mutation = mutate(JSON.parse(text));
        if (validate(mutation) === undefined) continue;
        rejected++;
        assert.ok(
          !compiler.matches(grammarOf(each), JSON.stringify(mutation)),
          `${each.id} accepts ${JSON.stringify(mutation)}`,
        );
      }
    }
  }
  console.log(`      ${rejected} invalid mutations`);
  assert.ok(rejected > 0);
});

test("exported GBNF judges instances as the matcher does with keys in the schema's order", () => {
  for (const each of cases) {
    const grammar = { ...grammarOf(each), keyOrder: 'schema', lenient: true } as const;
    const { source, warnings } = compiler.toGbnf(grammar);
    for (const text of each.texts) {
      const [exported, native] = [compiler.matches({ type: 'gbnf', source }, text), compiler.matches(grammar, text)];
      assert.ok(exported === native || (exported && warnings.length > 0), `${each.id} differs on ${text}`);
    }
  }
});
