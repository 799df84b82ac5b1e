import {
  CONTRACT_VERSION,
  PARSER,
  type Parser,
  type Plugin,
  REASONING_PARSER,
  type ReasoningParser,
} from '@tenon/core';

/** A plugin that provides these tool call parsers and reasoning parsers. */
export function parserPlugin(name: string, ...parsers: (Parser | ReasoningParser)[]): Plugin {
  return {
    name,
    contract: CONTRACT_VERSION,
    setup(host) {
      for (const parser of parsers) {
        if ('startsInside' in parser) host.provide(REASONING_PARSER, () => parser);
        else host.provide(PARSER, () => parser);
      }
    },
  };
}
