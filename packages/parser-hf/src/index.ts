import { type Plugin, TenonError } from '@tenon/core';
import { parserPlugin } from '@tenon/parser-kit';

/** Provides the parser `hf`, which the checkpoint's `response_template` drives. */
export function hf(): Plugin {
  return parserPlugin('hf', {
    names: ['hf'],
    generic: true,
    createReader() {
      throw new TenonError('unsupported', 'The parser "hf" needs a model with a response_template.');
    },
  });
}
