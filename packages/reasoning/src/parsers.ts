import type { ReasoningParser } from '@tenon/core';
import { type ThoughtFormat, taggedThought } from '@tenon/parser-kit';

/** The first sign that a chat template shows names its reasoning parser, so no template fits two. */
const SIGNS: readonly (readonly [name: string, ...signs: string[]])[] = [
  ['openai_gptoss', '<|channel|>', '<|message|>'],
  ['gemma4', '<|channel>'],
  ['mistral', '[THINK]'],
  ['glm47', '</think>', '</arg_key><arg_value>'],
  ['glm45', '</think>', '<arg_key>'],
  ['deepseek_v3', '</think>', '<｜Assistant｜>', 'thinking is defined'],
  ['deepseek_r1', '</think>', '<｜Assistant｜>'],
  ['step3p5', '</think>', '<im_patch>'],
  // MiMo thinks although its template may never mention the tags.
  ['mimo', 'You are MiMo'],
  ['qwen3', '</think>'],
];

/** Harmony's tool parser separates thought itself. This only lends it the text that ends a thought. */
const HARMONY: ThoughtFormat & Pick<ReasoningParser, 'pairsWith'> = {
  closer: '<|end|><|start|>assistant',
  pairsWith: ['openai'],
  startsInside: () => false,
  createReader: (answer) => answer,
  wrapGrammar: (answer) => answer,
};

export function reasoningParsers(): ReasoningParser[] {
  const formats: Record<string, ThoughtFormat> = {
    openai_gptoss: HARMONY,
    gemma4: taggedThought({ opener: '<|channel>', label: 'thought\n', closer: '<channel|>', anywhere: true }),
    mistral: taggedThought({ opener: '[THINK]', closer: '[/THINK]' }),
  };
  const thinkTags = taggedThought({ opener: '<think>', closer: '</think>' });
  return SIGNS.map(([name]) => ({
    names: [name],
    ...(formats[name] ?? thinkTags),
    recognises: ({ template }) =>
      SIGNS.find(([, ...signs]) => signs.every((sign) => template.includes(sign)))?.[0] === name,
  }));
}
