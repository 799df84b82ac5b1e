import type { CallRules, Grammar } from '@tenon/core';
import {
  ahead,
  type CallFormat,
  callListReader,
  choice,
  createReader,
  marker,
  matchWords,
  namedCall,
  optional,
  PYTHON_ARGUMENTS,
  patternOf,
  type Reading,
  type Reply,
  readProse,
  regex,
  replyGrammar,
  type Scanner,
  sequence,
  stopsAt,
} from '@tenon/parser-kit';

const START = '<|python_start|>';
const END = '<|python_end|>';
const TAG = '<|python_tag|>';
const TAGS = stopsAt(START, TAG);
const NAME = /[^\s()[\]]*/y;

const body = namedCall({ beforeArguments: '(', afterArguments: ')', syntax: PYTHON_ARGUMENTS });
const readList = callListReader(body, { opener: START, closer: END });

/** `[get_weather(city="Paris"), get_time()]`, bare or after one of Llama's Python tags. */
export function pythonicFormat(): CallFormat {
  return {
    createReader: ({ tools }) =>
      createReader(tools, (scan, reply) =>
        readProse(scan, reply, {
          openers: [START, TAG, '['],
          fences: true,
          readCall: (at) => readCalls(scan, reply, at),
        }),
      ),
    grammar,
    writeCalls: (calls) => `[${calls.map(body.write).join(', ')}]`,
  };
}

function* readCalls(scan: Scanner, reply: Reply, opener: string): Reading<boolean> {
  const start = scan.position;
  // Brackets are common in prose, so a bare list must start with a call to a tool on offer.
  if (opener === '[' && !(yield* ahead(scan, namesTool(scan, reply)))) return false;
  scan.pass(opener.length);
  if (opener === '[' || (yield* matchWords(scan, ['[']))) yield* readList(scan, reply, start);
  else reply.draft().reject(start, (yield* scan.until(TAGS)) !== undefined);
  return true;
}

function* namesTool(scan: Scanner, reply: Reply): Reading<boolean> {
  yield* matchWords(scan, ['[']);
  yield* scan.space();
  return reply.offers(yield* scan.take(NAME)) && (yield* scan.match('('));
}

function grammar(rules: CallRules): Grammar {
  return replyGrammar(rules, {
    call: body.grammar(rules.tools),
    separator: ', ',
    triggers: [patternOf(START, TAG), `\\[[ \\t\\r\\n]*${patternOf(...rules.tools.map(({ name }) => name))}\\(`],
    fences: true,
    // The tags are left to the model's choice in free text alone: a vocabulary has one of them at most.
    wrap: (calls, triggered) =>
      triggered
        ? sequence(
            optional(choice(marker(START), marker(TAG))),
            regex('\\[[ \\t\\r\\n]*'),
            calls,
            ']',
            optional(marker(END)),
          )
        : sequence('[', calls, ']'),
  });
}
