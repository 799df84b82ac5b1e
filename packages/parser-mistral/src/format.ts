import type { CallRules, Grammar, ToolCall } from '@tenon/core';
import {
  anyTool,
  type CallFormat,
  createReader,
  inexpressible,
  marker,
  optional,
  patternOf,
  regex,
  replyGrammar,
  SPACED_JSON,
  sequence,
  writeArguments,
} from '@tenon/parser-kit';
import { mistralId } from './ids.ts';
import { ARGS, CALL_ID, readReply, strayStarts, TOOL_CALLS } from './reader.ts';

/** `list` is Nemo's and 7B v0.3's JSON array, `with-id` is Small 3.2's, and `plain` is Ministral 3's. */
export type Form = 'list' | 'with-id' | 'plain';

const ID = regex('[a-zA-Z0-9]{9}');

export function mistralFormat(form: Form): CallFormat {
  return {
    createReader: ({ tools }) => createReader(tools, (scan, reply) => readReply(scan, reply, tools)),
    grammar: (rules) => grammar(form, rules),
    writeCalls(calls) {
      const written = calls.map((call) => writeCall(form, call));
      return form === 'list' ? `${TOOL_CALLS}[${written.join(', ')}]` : written.join('');
    },
  };
}

function writeCall(form: Form, { id, name, arguments: json }: ToolCall): string {
  const written = writeArguments(json);
  if (form === 'list') return `{"name": ${JSON.stringify(name)}, "arguments": ${written}, "id": "${mistralId(id)}"}`;
  return `${TOOL_CALLS}${checked(name)}${form === 'with-id' ? CALL_ID + mistralId(id) : ''}${ARGS}${written}`;
}

function grammar(form: Form, rules: CallRules): Grammar {
  const opener = marker(TOOL_CALLS);
  const prose = { triggers: [patternOf(TOOL_CALLS, ...strayStarts(rules.tools))], fences: true };
  if (form === 'list') {
    const named = anyTool(rules.tools, (name) => `${JSON.stringify(name)}, "arguments": `, SPACED_JSON);
    const call = sequence('{"name": ', named, optional(', "id": "', ID, '"'), '}');
    return replyGrammar(rules, { call, separator: ', ', ...prose, wrap: (calls) => sequence(opener, '[', calls, ']') });
  }
  const id = form === 'with-id' ? optional(marker(CALL_ID), ID) : undefined;
  const named = anyTool(rules.tools, (name) => sequence(checked(name), id, marker(ARGS)), SPACED_JSON);
  return replyGrammar(rules, { call: sequence(opener, named), separator: undefined, ...prose });
}

function checked(name: string): string {
  if (!/^[^\s"[{]+$/.test(name)) throw inexpressible('tool name', name);
  return name;
}
