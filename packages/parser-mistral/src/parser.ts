import type { Parser } from '@tenon/core';
import { type Form, mistralFormat } from './format.ts';
import { historyFor } from './history.ts';
import { createCallId } from './ids.ts';
import { ARGS, CALL_ID, TOOL_CALLS } from './reader.ts';

/** With no model to go by, it writes the newest form. */
export function mistralParser(): Parser {
  const parser: Parser = {
    names: ['mistral'],
    ...mistralFormat('plain'),
    createCallId,
    recognises: ({ template }) => template.includes(TOOL_CALLS),
    forModel: ({ template }) => ({
      ...parser,
      ...mistralFormat(formOf(template)),
      reshapeHistory: historyFor(template),
    }),
  };
  return parser;
}

function formOf(template: string): Form {
  if (!template.includes(ARGS)) return 'list';
  return template.includes(CALL_ID) ? 'with-id' : 'plain';
}
