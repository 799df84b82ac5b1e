import { checkOptions, type Parser } from '@tenon/core';
import { type CallDescription, describedFormat } from './calls/described-format.ts';

/** A tool call parser as plain data. */
export interface ParserDescription {
  calls: CallDescription;
  /** Markers that end a reply, beside those that the checkpoint lists. */
  stopTokens?: readonly string[];
  /** The field from which the chat template reads a past thought, if not `reasoning` or `reasoning_content`. */
  thoughtField?: string;
}

/** The parser that a description stands for. Add `recognises` to have it picked from a chat template. */
export function describedParser(names: Parser['names'], description: ParserDescription): Parser {
  checkOptions('describedParser()', description, { calls: 'object', stopTokens: 'array', thoughtField: 'string' });
  const { calls, stopTokens, thoughtField } = description;
  return {
    names,
    ...describedFormat(calls),
    ...(stopTokens && { stopTokens }),
    ...(thoughtField && {
      reshapeHistory: (input) => ({
        ...input,
        messages: input.messages.map((turn) => (turn.reasoning ? { ...turn, [thoughtField]: turn.reasoning } : turn)),
      }),
    }),
  };
}
