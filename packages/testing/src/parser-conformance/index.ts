import assert from 'node:assert/strict';
import { CHAT_TEMPLATE, CONTRACT_VERSION, createHost, diagnose, PARSER, TOKENIZER } from '@tenon/core';
import { check, type ParserCheck, profileOf } from './check.ts';
import { GRAMMAR_CHECKS } from './grammar-checks.ts';
import { READER_CHECKS } from './reader-checks.ts';

export type { ParserCheck, ParserSubject } from './check.ts';

/** What every `Parser` must do. Run the checks in any test framework, or none. */
export const PARSER_CHECKS: readonly ParserCheck[] = [
  ...READER_CHECKS,
  ...GRAMMAR_CHECKS,
  check("reads a call as the vendor's template prints it", ['model'], async ({ parser, model }) => {
    assert.ok(model);
    assert.ok(parser.recognises?.(profileOf(model)) ?? true, 'It is not recognised.');
    const host = createHost({
      plugins: [
        {
          name: 'subject',
          contract: CONTRACT_VERSION,
          setup({ provide }) {
            provide(PARSER, () => parser);
            provide(TOKENIZER, () => model.tokenizer);
            provide(CHAT_TEMPLATE, () => model.template);
          },
        },
      ],
    });
    const { findings } = await diagnose(host, { toolCallParser: parser.names[0] }).finally(() => host.dispose());
    assert.deepEqual(
      findings.filter(({ code }) => code !== 'unconstrained' && code !== 'reasoning_not_separated'),
      [],
    );
  }),
];
