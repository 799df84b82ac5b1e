import { TOKENIZER } from '@tenon/core';
import { expect, test } from 'vitest';
import { withForward } from '../../../support/forward.ts';
import { logitsOf, meanDivergence } from '../../../support/logits.ts';

const COUNTING = Array.from({ length: 40 }, (_, index) => `${index + 1},`).join(' ');

test('Granite in int8 continues a count, whether it reads in long passes or short ones', () =>
  withForward('ibm-granite/granite-4.0-350m', {}, async (forward, host) => {
    const tokenizer = await host.get(TOKENIZER);
    const tokens = tokenizer.encode(`${COUNTING} `);
    const width = forward.vocabularySize;
    const long = await logitsOf(forward, tokens, [50, 70]);
    const last = long.subarray(-width);
    expect([last.indexOf(last.reduce((most, logit) => Math.max(most, logit)))]).toEqual(tokenizer.encode('41'));
    expect(meanDivergence(long, await logitsOf(forward, tokens, [1, 1, 16]), width)).toBeLessThan(0.02);
  }));
