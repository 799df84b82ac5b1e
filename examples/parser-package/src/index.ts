import type { Parser } from '@tenon/core';
import { parserPlugin, taggedFormat } from '@tenon/parser-kit';

/** Reads, constrains and writes `<<call get_weather {"city": "Oslo"} end>>`. */
export const acme: Parser = {
  names: ['acme'],
  ...taggedFormat({
    opener: '<<call',
    closer: 'end>>',
    padding: ' ',
    separator: '\n',
    body: { beforeArguments: ' ' },
    fences: true,
  }),
  recognises: ({ template }) => template.includes('<<call'),
};

export default parserPlugin('acme', acme);
