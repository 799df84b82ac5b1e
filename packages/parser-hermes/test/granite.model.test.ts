import { checkpoint } from '@tenon/checkpoint';
import { CHAT_TEMPLATE, createHost, TOKENIZER } from '@tenon/core';
import { DEFAULT_MODEL } from '@tenon/standard';
import { PARSER_CHECKS } from '@tenon/testing';
import { test } from 'vitest';
import { parsersNamed } from '../../parser-kit/test/support.ts';

const host = createHost({ plugins: [checkpoint(DEFAULT_MODEL)] });
const model = { tokenizer: await host.get(TOKENIZER), template: await host.get(CHAT_TEMPLATE) };
const subject = { parser: parsersNamed('hermes').parser, model };

for (const check of PARSER_CHECKS) {
  if (check.appliesTo(subject)) test(`with Granite's tokenizer and template, ${check.name}`, () => check.run(subject));
}
