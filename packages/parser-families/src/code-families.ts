import type { Parser } from '@tenon/core';
import { type CallDescription, callsInContent, describedFormat, PYTHON_ARGUMENTS } from '@tenon/parser-kit';
import type { Family } from './family.ts';

const body = { beforeArguments: '(', afterArguments: ')', syntax: PYTHON_ARGUMENTS };

const LFM2: CallDescription = {
  layout: 'list',
  opener: '<|tool_call_start|>',
  closer: '<|tool_call_end|>',
  start: '[',
  separator: ', ',
  end: ']',
  body,
};

const OLMO3: CallDescription = {
  layout: 'list',
  opener: '<function_calls>',
  closer: '</function_calls>',
  separator: '\n',
  body,
};

const GEMMA_MARKERS = ['<start_function_call>', '<end_function_call>', '<escape>'] as const;
const FUNCTION_GEMMA: CallDescription = {
  layout: 'tagged',
  opener: GEMMA_MARKERS[0],
  closer: GEMMA_MARKERS[1],
  fences: true,
  body: {
    beforeName: 'call:',
    syntax: { markers: GEMMA_MARKERS, stringDelimiter: GEMMA_MARKERS[2], bareKeys: true, whitespace: 'none' },
  },
};

/** Some of LFM2's templates drop past calls, and others do not escape their strings. */
const lfmHistory: NonNullable<Parser['reshapeHistory']> = (input) => ({
  ...input,
  messages: callsInContent(input.messages, describedFormat(LFM2).writeCalls, ''),
});

/** The families whose calls look like code. */
export const CODE_FAMILIES: readonly Family[] = [
  [
    ['lfm2'],
    { signs: [LFM2.opener], calls: LFM2, reshapeHistory: lfmHistory },
    { signs: ['List of tools: ', '<|im_start|>'], calls: LFM2, reshapeHistory: lfmHistory },
  ],
  [['olmo3'], { signs: [OLMO3.opener, '<functions>'], calls: OLMO3 }],
  [
    ['functiongemma'],
    { signs: [FUNCTION_GEMMA.opener], calls: FUNCTION_GEMMA, stopTokens: ['<start_function_response>'] },
  ],
];
