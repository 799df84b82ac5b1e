import type { CallRules, Grammar, ToolCall } from '@tenon/core';
import {
  type CallFormat,
  choice,
  createReader,
  fixed,
  type GrammarPart,
  inexpressible,
  optional,
  patternOf,
  regex,
  replyGrammar,
  SPACED_JSON,
  sequence,
  writeArguments,
} from '@tenon/parser-kit';
import { mistralId } from './ids.ts';
import { ARGS, CALL_ID, readReply, TOOL_CALLS } from './reader.ts';

/** `list` is Nemo's and 7B v0.3's JSON array, `with-id` is Small 3.2's, and `plain` is Ministral 3's. */
export type Form = 'list' | 'with-id' | 'plain';

const MARKERS = [TOOL_CALLS, CALL_ID, ARGS];
const ID = regex('[a-zA-Z0-9]{9}');

export function mistralFormat(form: Form): CallFormat {
  return {
    createReader: ({ tools }) => createReader(tools, readReply),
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
  const anyTool = (head: (name: string) => GrammarPart[]) =>
    choice(
      ...rules.tools.map((tool) =>
        sequence(...head(tool.name), { type: 'value', ...tool.arguments, syntax: SPACED_JSON }),
      ),
    );
  const opener = fixed(TOOL_CALLS, MARKERS);
  const triggers = [patternOf(TOOL_CALLS)];
  if (form === 'list') {
    const named = anyTool((name) => [`${JSON.stringify(name)}, "arguments": `]);
    const call = sequence('{"name": ', named, optional(', "id": "', ID, '"'), '}');
    return replyGrammar(rules, { call, separator: ', ', triggers, wrap: (calls) => sequence(opener, '[', calls, ']') });
  }
  const id = form === 'with-id' ? optional(fixed(CALL_ID, MARKERS), ID) : undefined;
  const named = anyTool((name) => [checked(name), id, fixed(ARGS, MARKERS)]);
  return replyGrammar(rules, { call: sequence(opener, named), separator: undefined, triggers });
}

function checked(name: string): string {
  if (!/^[^\s"[{]+$/.test(name)) throw inexpressible('tool name', name);
  return name;
}
