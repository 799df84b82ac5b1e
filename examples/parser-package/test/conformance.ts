import { test } from 'node:test';
import { PARSER_CHECKS } from '@tenon/testing';
import { acme } from '../src/index.js';

const subject = { parser: acme };

for (const check of PARSER_CHECKS) {
  if (check.appliesTo(subject)) test(check.name, () => check.run(subject));
}
