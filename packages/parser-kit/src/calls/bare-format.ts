import { checkOptions, type Grammar, type KnownOptions } from '@tenon/core';
import { anyTool, choice, marker, optional, regex, replyGrammar, sequence } from '../grammar.ts';
import { patternOf } from '../patterns.ts';
import { createReader } from '../reading/reply.ts';
import { bareReader } from './bare-reader.ts';
import { jsonCall, SPACED_JSON } from './json-call.ts';
import type { CallFormat } from './tagged-format.ts';

/** A format whose calls are JSON objects with no marker, so that only the name of a tool on offer makes one a call. */
export interface BareFormat {
  argumentsKey: 'arguments' | 'parameters';
  separator: string;
  /** A marker that may stand before a call, and makes whatever follows it one. */
  tag?: string;
}

const KNOWN: KnownOptions<BareFormat> = {
  argumentsKey: ['arguments', 'parameters'],
  separator: 'string',
  tag: 'string',
};

/** The name need not be the object's first key. */
const BEFORE_NAME = '[{,]\\s*"name"\\s*:\\s*';

/** The reader, the grammar and the writer of `{"name": NAME, "parameters": {...}}` in free text. */
export function bareFormat(format: BareFormat): CallFormat {
  checkOptions('bareFormat()', format, KNOWN);
  const { argumentsKey, separator, tag } = format;
  const body = jsonCall(argumentsKey);
  const read = bareReader(format);
  return {
    createReader: ({ tools }) => createReader(tools, read),
    grammar(rules) {
      const names = rules.tools.map(({ name }) => JSON.stringify(name));
      const named: Grammar = { type: 'ref', name: 'named' };
      const opening = sequence('{', optional('"type": "function", '), '"name": ');
      const head = (name: string) => `${JSON.stringify(name)}, "${argumentsKey}": `;
      return replyGrammar(rules, {
        rules: { named: sequence(anyTool(rules.tools, head, SPACED_JSON), '}') },
        call: sequence(tag && optional(marker(tag)), opening, named),
        triggered: sequence(choice(tag ? sequence(marker(tag), opening) : undefined, regex(BEFORE_NAME)), named),
        triggers: [...(tag ? [patternOf(tag)] : []), BEFORE_NAME + patternOf(...names)],
        separator,
        fences: true,
      });
    },
    writeCalls: (calls) => calls.map((call) => body.write(call)).join(separator),
  };
}
