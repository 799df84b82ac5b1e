import { CONTRACT_VERSION, PARSER, type Parser, type Plugin } from '@tenon/core';

/** A plugin that provides these parsers. */
export function parserPlugin(name: string, ...parsers: Parser[]): Plugin {
  return {
    name,
    contract: CONTRACT_VERSION,
    setup(host) {
      for (const parser of parsers) host.provide(PARSER, () => parser);
    },
  };
}
