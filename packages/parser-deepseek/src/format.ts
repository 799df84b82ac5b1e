import { type CallFormat, type NamedCall, taggedFormat } from '@tenon/parser-kit';

// The bars are U+FF5C and the low blocks U+2581.
export const CALLS_BEGIN = '<｜tool▁calls▁begin｜>';
export const DSML = '｜DSML｜';
const CALLS_END = '<｜tool▁calls▁end｜>';
const CALL_BEGIN = '<｜tool▁call▁begin｜>';
const CALL_END = '<｜tool▁call▁end｜>';
const SEPARATOR = '<｜tool▁sep｜>';

/** V3 and R1: the arguments stand in a code fence. */
export function fencedFormat(): CallFormat {
  return jsonFormat(
    { beforeName: `function${SEPARATOR}`, beforeArguments: '\n```json\n', afterArguments: '\n```' },
    '\n',
  );
}

/** V3.1: a name, a marker and the arguments. */
export function plainFormat(): CallFormat {
  return jsonFormat({ beforeArguments: SEPARATOR }, '');
}

function jsonFormat(body: NamedCall, separator: string): CallFormat {
  return taggedFormat({
    block: { opener: CALLS_BEGIN, closer: CALLS_END },
    opener: CALL_BEGIN,
    closer: CALL_END,
    markers: [CALLS_BEGIN, CALLS_END, CALL_BEGIN, CALL_END, SEPARATOR],
    fences: true,
    separator,
    body,
  });
}

/** V3.2 and V4, which differ only in the name of the block. */
export function dsmlFormat(block: 'function_calls' | 'tool_calls'): CallFormat {
  return taggedFormat({
    block: { opener: `<${DSML}${block}>\n`, closer: `\n</${DSML}${block}>` },
    opener: `<${DSML}invoke`,
    closer: `</${DSML}invoke>`,
    markers: [DSML],
    fences: true,
    lead: '\n\n',
    separator: '\n',
    body: {
      beforeName: ' name="',
      beforeArguments: '">\n',
      syntax: {
        whitespace: 'spaced',
        markers: [DSML],
        members: {
          before: `<${DSML}parameter name="`,
          between: '" string="false">',
          after: `</${DSML}parameter>\n`,
          separator: '',
          keyPattern: '[^\\s"<](?:[^\\n"<]*[^\\s"<])?',
          rawStrings: { excludes: [DSML], between: '" string="true">' },
        },
      },
    },
  });
}
