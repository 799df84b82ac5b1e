import { PARSER_CHECKS } from '@tenon/testing';
import { describe, test } from 'vitest';
import { parsersNamed } from './support.ts';

const OPENERS = {
  gemma4: '<|channel>thought\n',
  mistral: '[THINK]',
  inkling: '<|content_thinking|>',
  kimi_k3: '<|open|>think<|sep|>',
};

/** Runs the conformance suite on a parser, adapted to `template` if there is one. SEED picks other fuzzed outputs. */
export function testConformance(name, { reasoning = undefined, template = undefined, samples = [] } = {}) {
  const { parser, reasoningParser } = parsersNamed(name, reasoning, template);
  const subject = {
    parser,
    samples,
    reasoning: reasoningParser && { parser: reasoningParser, opener: OPENERS[reasoning] ?? '<think>' },
    seed: Number(process.env.SEED ?? 1),
  };
  describe(template === undefined ? name : `${name} for a template with ${template}`, () => {
    for (const check of PARSER_CHECKS) if (check.appliesTo(subject)) test(check.name, () => check.run(subject));
  });
}
