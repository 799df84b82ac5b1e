import { createValidator, messageOf, TenonError } from '@tenon/core';
import { patternOf } from '@tenon/parser-kit';
import { contentReader, stringsPattern } from './content.ts';
import { compileProgram, type Program } from './patterns/program.ts';
import { fromPython } from './patterns/python-syntax.ts';
import { type FieldSpec, TEMPLATE_SCHEMA, type TemplateSpec } from './template-schema.ts';
import { transformer } from './transform.ts';
import type { Value } from './values.ts';

interface Region {
  name: string;
  /** Absent in the implicit field, which takes all text outside the others. */
  open: Program | undefined;
  close: Program | undefined;
}

/** A field that holds the answer or the thought. */
export interface TextField extends Region {
  kind: 'text' | 'reasoning';
  strip: boolean;
  /** What stands between two occurrences in place of their own whitespace. */
  join: string | undefined;
}

/** The field that holds calls. */
export interface CallField extends Region {
  kind: 'calls';
  /** Matches a string in the body, inside which the closer is data. */
  strings: Program | undefined;
  /** The body's value after the transform, or `undefined` if it cannot be read. */
  read(body: string, groups: ReadonlyMap<string, string>): Value | undefined;
}

/** A `response_template`, made ready for reading. */
export interface ResponseTemplate {
  /** The reply starts after its last match in the prompt. */
  anchor: RegExp;
  fields: readonly (TextField | CallField)[];
}

const TEXT_KINDS = new Map(
  Object.entries({
    content: 'text',
    thinking: 'reasoning',
    reasoning: 'reasoning',
    reasoning_content: 'reasoning',
  } as const),
);

/** Checks and compiles a `response_template`. Throws `unsupported_model`, naming what cannot be used. */
export function loadTemplate(json: unknown): ResponseTemplate {
  try {
    if (json === undefined || json === null) throw new Error('tokenizer_config.json has none');
    const fault = createValidator(TEMPLATE_SCHEMA)(json);
    if (fault) throw new Error(fault);
    const spec = json as TemplateSpec;
    const anchor = sourceOf('start_anchor', spec.start_anchor, spec.start_anchor_pattern);
    if (anchor === undefined) throw new Error('it has no start_anchor');
    const fields = Object.entries(spec.fields).map(([name, field]) => loadField(name, field));
    if (fields.filter(({ open }) => !open).length > 1) throw new Error('more than one field has no opener');
    return { anchor: new RegExp(anchor, 'gsu'), fields };
  } catch (cause) {
    const message = `The parser "hf" cannot use the model's response_template: ${messageOf(cause).replace(/\.$/, '')}.`;
    throw new TenonError('unsupported_model', message, {
      remedy: "Name the model family's own parser with --tool-call-parser.",
      cause,
    });
  }
}

function loadField(name: string, spec: FieldSpec): TextField | CallField {
  const { content = 'text', content_args: args = {}, join, transform = null } = spec;
  const compile = (source: string | undefined) => (source === undefined ? undefined : compileProgram(source));
  try {
    const open = compile(sourceOf('open', spec.open, spec.open_pattern));
    const close = compile(sourceOf('close', spec.close, spec.close_pattern));
    const kind = TEXT_KINDS.get(name);
    if (kind) {
      if (content !== 'text' || transform !== null) throw new Error('it must be plain text, with no transform');
      return { kind, name, open, close, strip: args.strip ?? true, join: join ?? (open && '\n') };
    }
    if (name !== 'tool_calls') throw new Error(`a reply has only ${[...TEXT_KINDS.keys()].join(', ')} and tool_calls`);
    if (!open) throw new Error('it has no opener');
    const readContent = contentReader({ name: content, args });
    const reshape = transformer(transform, spec.transform_each ?? false);
    const read: CallField['read'] = (body, groups) => {
      const value = readContent(body);
      return value === undefined ? undefined : reshape(value, groups);
    };
    return { kind: 'calls', name, open, close, strings: compile(stringsPattern(content, args)), read };
  } catch (cause) {
    throw new Error(`in the field "${name}", ${messageOf(cause)}`, { cause });
  }
}

function sourceOf(key: string, texts: string | string[] | undefined, pattern: string | undefined): string | undefined {
  if (texts !== undefined && pattern !== undefined) throw new Error(`both ${key} and ${key}_pattern are given`);
  if (texts !== undefined) return patternOf(...[texts].flat());
  return pattern === undefined ? undefined : fromPython(pattern);
}
