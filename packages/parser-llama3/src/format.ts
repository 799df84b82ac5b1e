import type { CallRules, Grammar } from '@tenon/core';
import {
  anyTool,
  type CallFormat,
  choice,
  createReader,
  jsonCall,
  marker,
  optional,
  patternOf,
  regex,
  replyGrammar,
  SPACED_JSON,
  sequence,
} from '@tenon/parser-kit';
import { PYTHON_TAG, readReply } from './reader.ts';

const SEPARATOR = '; ';
/** The name need not be the object's first key. */
const BEFORE_NAME = '[{,]\\s*"name"\\s*:\\s*';

/** `{"name": NAME, "parameters": {...}}`, with or without the Python tag before it. */
export function llama3Format(): CallFormat {
  const body = jsonCall('parameters');
  return {
    createReader: ({ tools }) => createReader(tools, readReply),
    grammar,
    writeCalls: (calls) => calls.map(body.write).join(SEPARATOR),
  };
}

function grammar(rules: CallRules): Grammar {
  const names = rules.tools.map(({ name }) => JSON.stringify(name));
  const named: Grammar = { type: 'ref', name: 'named' };
  const tag = marker(PYTHON_TAG);
  const opening = sequence('{', optional('"type": "function", '), '"name": ');
  return replyGrammar(rules, {
    rules: {
      named: sequence(
        anyTool(rules.tools, (name) => `${JSON.stringify(name)}, "parameters": `, SPACED_JSON),
        '}',
      ),
    },
    call: sequence(optional(tag), opening, named),
    triggered: sequence(choice(sequence(tag, opening), regex(BEFORE_NAME)), named),
    triggers: [patternOf(PYTHON_TAG), BEFORE_NAME + patternOf(...names)],
    separator: SEPARATOR,
    fences: true,
  });
}
