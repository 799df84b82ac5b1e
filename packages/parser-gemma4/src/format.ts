import { type CallFormat, taggedFormat } from '@tenon/parser-kit';

const OPENER = '<|tool_call>';
const CLOSER = '<tool_call|>';
const DELIMITER = '<|"|>';

/** `<|tool_call>call:NAME{key:<|"|>text<|"|>}<tool_call|>` */
export function gemma4Format(): CallFormat {
  return taggedFormat({
    opener: OPENER,
    closer: CLOSER,
    fences: true,
    body: {
      beforeName: 'call:',
      syntax: { markers: [DELIMITER, OPENER, CLOSER], stringDelimiter: DELIMITER, bareKeys: true, whitespace: 'none' },
    },
  });
}
