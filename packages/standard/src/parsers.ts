import type { Plugin } from '@tenon/core';
import { deepseek } from '@tenon/parser-deepseek';
import { families } from '@tenon/parser-families';
import { gemma4 } from '@tenon/parser-gemma4';
import { glm } from '@tenon/parser-glm';
import { hermes } from '@tenon/parser-hermes';
import { hf } from '@tenon/parser-hf';
import { llama3 } from '@tenon/parser-llama3';
import { mistral } from '@tenon/parser-mistral';
import { openai } from '@tenon/parser-openai';
import { pythonic } from '@tenon/parser-pythonic';
import { qwen3xml } from '@tenon/parser-qwen3xml';
import { fromTemplate } from '@tenon/parser-template';
import { reasoning } from '@tenon/reasoning';

/** Every family's tool call parser, the reasoning parsers, and those that are learned from a chat template. */
export function standardParsers(): Plugin[] {
  return [
    hermes,
    llama3,
    openai,
    gemma4,
    qwen3xml,
    pythonic,
    mistral,
    glm,
    deepseek,
    families,
    hf,
    fromTemplate,
    reasoning,
  ].map((make) => make());
}
