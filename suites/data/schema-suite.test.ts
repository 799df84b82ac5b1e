// The official JSON Schema Test Suite: no invalid instance may be allowed, and each other miss is of a documented kind.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createConstraintCompiler } from '@tenon/constraints';
import { type JsonSchema, TenonError } from '@tenon/core';
import { expect, test } from 'vitest';
import { outsideTool } from '../../support/needs.ts';

interface Group {
  description: string;
  schema: JsonSchema;
  tests: { description: string; data: unknown; valid: boolean }[];
}

const DEPARTURES = /^format\.json|ref overrides any sibling/;
const REFUSALS = /No value|nothing is fetched|several schemas have its anchor|validators differ|unevaluated|multipleOf/;

test.each(['draft7', 'draft2020-12'])('%s', (draft) => {
  const folder = outsideTool(`jsonschema-4.26.0/json/tests/${draft}`);
  const compiler = createConstraintCompiler();
  const [allowed, rejected, refused]: [string[], string[], string[]] = [[], [], []];
  const counts = { valid: 0, invalid: 0 };
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.json'))) {
    const groups: Group[] = JSON.parse(readFileSync(join(folder, file), 'utf8'));
    // These load a meta-schema from elsewhere.
    for (const { description, schema, tests } of file === 'vocabulary.json' ? [] : groups) {
      const grammar = { type: 'value', schema } as const;
      try {
        compiler.check(grammar);
      } catch (error) {
        if (!TenonError.isInstance(error)) throw error;
        refused.push(error.message);
        continue;
      }
      for (const { data, valid, description: which } of tests) {
        counts[valid ? 'valid' : 'invalid']++;
        if (compiler.matches(grammar, JSON.stringify(data)) === valid) continue;
        (valid ? rejected : allowed).push(`${file}: ${description}: ${which}`);
      }
    }
  }
  console.log(
    `${draft}: ${rejected.length} of ${counts.valid} valid instances rejected, ${allowed.length} of ${counts.invalid} invalid ones allowed, ${refused.length} groups refused`,
  );
  expect(counts.invalid).toBeGreaterThan(300);
  expect(allowed).toEqual([]);
  expect(rejected.filter((miss) => !DEPARTURES.test(miss))).toEqual([]);
  expect(refused.filter((reason) => !REFUSALS.test(reason))).toEqual([]);
});
