import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonSchema } from '@tenon/core';
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';

/** A schema of MaskBench, with instances and whether each is valid. */
export interface SchemaCase {
  id: string;
  schema: JsonSchema;
  /** The schema as the file spells it, with every digit. */
  schemaText: string;
  texts: string[];
  valid: boolean[];
}

/** Reads `maskbench.jsonl`. Instances are spaced as by Python's `json.dumps`, and keep their numerals and order of keys. */
export function readSchemaCases(folder: string): SchemaCase[] {
  return readFileSync(join(folder, 'maskbench.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => {
      const { id, schema, tests }: { id: string; schema: JsonSchema; tests: { valid: boolean }[] } = JSON.parse(line);
      const tree = parseTree(line);
      const at = (...path: (string | number)[]) => spell(tree && findNodeAtLocation(tree, path), line);
      const texts = tests.map((_, index) => at('tests', index, 'data'));
      return { id, schema, schemaText: at('schema'), texts, valid: tests.map(({ valid }) => valid) };
    });
}

function spell(node: Node | undefined, source: string): string {
  const parts = node?.children?.map((child) => spell(child, source)) ?? [];
  if (node?.type === 'object') return `{${parts.join(', ')}}`;
  if (node?.type === 'array') return `[${parts.join(', ')}]`;
  if (node?.type === 'property') return parts.join(': ');
  return node?.type === 'number' ? source.slice(node.offset, node.offset + node.length) : JSON.stringify(node?.value);
}
