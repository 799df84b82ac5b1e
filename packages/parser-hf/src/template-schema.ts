import type { SchemaObject } from '@tenon/core';

/** How a region's body, or one value in it, is read. */
export interface ContentSpec {
  name?: string;
  args?: ContentArguments;
}

/** The options of every kind of content. */
export interface ContentArguments {
  strip?: boolean;
  unquoted_keys?: boolean;
  string_delims?: [string, string][];
  allow_non_json?: boolean;
  tag_pattern?: string;
  merge_duplicates?: boolean;
  line_sep?: string;
  kv_sep?: string;
  value_parser?: ContentSpec | null;
  value_parser_by?: { group: string; parsers: Record<string, ContentSpec> };
}

/** A field of a `response_template`. */
export interface FieldSpec {
  open?: string | string[];
  open_pattern?: string;
  close?: string | string[];
  close_pattern?: string;
  content?: string;
  content_args?: ContentArguments;
  join?: string | null;
  transform?: unknown;
  transform_each?: boolean;
}

/** A `response_template`, as `tokenizer_config.json` holds it. */
export interface TemplateSpec {
  start_anchor?: string | string[];
  start_anchor_pattern?: string;
  fields: Record<string, FieldSpec>;
}

const [STRING, BOOLEAN] = [{ type: 'string' }, { type: 'boolean' }];
const TEXT = { type: 'string', minLength: 1 };
const TEXTS = { ...TEXT, type: ['string', 'array'], items: TEXT, minItems: 1 };
const ARGUMENTS = { $ref: '#/$defs/arguments' };
const CONTENT = { type: ['object', 'null'], properties: { name: STRING, args: ARGUMENTS } };

/** The shape of a {@link TemplateSpec}. As in transformers, an unknown key is an error. */
export const TEMPLATE_SCHEMA: SchemaObject = {
  type: 'object',
  required: ['fields'],
  additionalProperties: false,
  properties: {
    version: { const: 1 },
    defaults: { type: 'object' },
    start_anchor: TEXTS,
    start_anchor_pattern: STRING,
    fields: {
      type: 'object',
      minProperties: 1,
      additionalProperties: {
        type: 'object',
        additionalProperties: false,
        properties: {
          open: TEXTS,
          open_pattern: STRING,
          close: TEXTS,
          close_pattern: STRING,
          content: STRING,
          content_args: ARGUMENTS,
          repeats: BOOLEAN,
          join: { type: ['string', 'null'] },
          optional: BOOLEAN,
          transform: true,
          transform_each: BOOLEAN,
        },
      },
    },
  },
  $defs: {
    arguments: {
      type: 'object',
      properties: {
        string_delims: { type: 'array', items: { type: 'array', items: TEXT, minItems: 2, maxItems: 2 } },
        tag_pattern: STRING,
        line_sep: TEXT,
        kv_sep: TEXT,
        value_parser: CONTENT,
        value_parser_by: {
          type: 'object',
          required: ['group', 'parsers'],
          properties: { group: STRING, parsers: { type: 'object', additionalProperties: CONTENT } },
        },
      },
    },
  },
};
