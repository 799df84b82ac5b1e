import type { AnswerFormat, Grammar, JsonObject, JsonSchema } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { z } from 'zod';
import { parseJson } from '../http/body.ts';
import { ApiError, malformed } from '../http/errors.ts';
import { listOf } from './read-body.ts';

const isSchema = (value: unknown): value is JsonSchema => isObject(value) || typeof value === 'boolean';

export const jsonSchema = z.custom<JsonSchema>(isSchema, 'expected a JSON Schema');

/** The formats that OpenAI's two APIs spell alike. */
export const plainFormats = [
  z.object({ type: z.literal('text') }),
  z.object({ type: z.literal('json_object') }),
] as const;

export const structuredOutputs = z.object({
  json: z.union([z.string(), jsonSchema], 'expected a JSON Schema, or its text').nullish(),
  regex: z.string().nullish(),
  choice: listOf(z.string()).nullish(),
  grammar: z.string().nullish(),
  json_object: z.boolean().nullish(),
  structural_tag: z.string().nullish(),
  disable_any_whitespace: z.boolean().nullish(),
});

/** An answer format, with the field of the body that it came from. */
export interface Answer {
  format: AnswerFormat;
  param: string;
}

export function structuralTag(tag: Record<string, unknown>): AnswerFormat {
  // It was read from JSON text.
  return { type: 'grammar', grammar: { type: 'structural-tag', tag: tag as JsonObject } };
}

/** The one answer format of a request: the API's own, or vLLM's `structured_outputs`. */
export function chooseAnswer(
  own: Answer | undefined,
  outputs: z.output<typeof structuredOutputs> | null | undefined,
): Answer | undefined {
  if (!outputs) return own;
  if (own) {
    throw new ApiError(400, `\`${own.param}\` and \`structured_outputs\` both shape the answer. Send one.`, own.param);
  }
  const given = Object.entries(formatsOf(outputs)).flatMap(([name, format]) =>
    format ? [{ format, param: `structured_outputs.${name}` }] : [],
  );
  if (given.length === 1) return given[0];
  throw malformed(
    `\`structured_outputs\` has ${given.length} constraints. Give exactly one of \`json\`, \`regex\`, \`choice\`, ` +
      '`grammar`, `json_object` and `structural_tag`.',
    'structured_outputs',
  );
}

function formatsOf(outputs: z.output<typeof structuredOutputs>): Record<string, AnswerFormat | false> {
  const { json, regex, choice, grammar, json_object, structural_tag } = outputs;
  const shaped = (grammar: Grammar): AnswerFormat => ({ type: 'grammar', grammar });
  const value = (schema: JsonSchema | undefined): AnswerFormat => {
    if (!outputs.disable_any_whitespace) return { type: 'json', schema };
    const syntax = { whitespace: 'spaced' } as const;
    return shaped({ type: 'value', schema: schema ?? { type: 'object' }, closed: true, syntax, param: 'answer' });
  };
  return {
    json: json != null && value(typeof json === 'string' ? parseObject(json, 'json') : json),
    regex: regex != null && shaped({ type: 'regex', pattern: regex }),
    choice: choice != null && shaped(choiceGrammar(choice)),
    grammar: grammar != null && shaped(gbnfGrammar(grammar)),
    json_object: json_object === true && value(undefined),
    structural_tag: structural_tag != null && structuralTag(parseObject(structural_tag, 'structural_tag')),
  };
}

function parseObject(text: string, field: string): Record<string, unknown> {
  const param = `structured_outputs.${field}`;
  const value = parseJson(text, param);
  if (isObject(value)) return value;
  throw malformed(`\`${param}\` must be the text of a JSON object.`, param);
}

function choiceGrammar(texts: readonly string[]): Grammar {
  if (texts.length > 0) return { type: 'choice', options: texts.map((text) => ({ type: 'literal', text })) };
  throw malformed('`structured_outputs.choice` is empty. Give at least one text.', 'structured_outputs.choice');
}

function gbnfGrammar(source: string): Grammar {
  if (source.includes('::=')) return { type: 'gbnf', source };
  throw new ApiError(
    400,
    'The grammar is not GBNF, and Lark is not supported. Write its rules as `root ::= ...`.',
    'structured_outputs.grammar',
  );
}
