/**
 * A response template says how to read a reply, and not how to write one. So the format is taken from the chat template,
 * or else from the response template's own markers, and is used only if the reader gets back what it writes.
 */
import { isDeepStrictEqual } from 'node:util';
import { type ModelProfile, type Parser, parseReply, TenonError } from '@tenon/core';
import { type CallDescription, type CallFormat, describedFormat, taggedThought } from '@tenon/parser-kit';
import { learnFormat } from '@tenon/parser-template';
import type { FieldSpec, TemplateSpec } from './template-schema.ts';

const ARGUMENTS = { text: 'It\'s "5"\n {more}.', count: -2, tags: ['a, b', ']'], done: true };
const TYPES = { text: 'string', count: 'integer', tags: 'array', done: 'boolean' };
const properties = Object.fromEntries(Object.entries(TYPES).map(([key, type]) => [key, { type }]));
const TOOLS = [{ name: 'probe_save', parameters: { type: 'object', properties } }];
const CALL = { id: 'probeIdAa', name: 'probe_save', arguments: JSON.stringify(ARGUMENTS) };

type Writing = Pick<Parser, 'grammar' | 'writeCalls' | 'wrapGrammar'>;

/** The grammar and the writer for a reader, or nothing. `thought` names the field that holds reasoning. */
export function writingFor(reader: Parser, model: ModelProfile, thought: string | undefined): Writing {
  const { fields } = model.tokenizerConfig.response_template as unknown as TemplateSpec;
  const read = (text: string) => parseReply({ parser: reader, tools: TOOLS, chunks: [text] }).message;
  const thoughtTags = thought === undefined ? undefined : tagsOf(fields[thought]);
  const probe = thoughtTags ? `${thoughtTags.opener}Hm.${thoughtTags.closer}Yes.` : 'Yes.';
  if ((thought && !thoughtTags) || [probe, 'Yes.'].some((text) => read(text).content !== 'Yes.')) return {};

  function readsBack({ writeCalls }: CallFormat, count: number): boolean {
    const { content, toolCalls = [] } = read(writeCalls(Array(count).fill(CALL)));
    const found = toolCalls.map((call) => JSON.parse(call.arguments));
    return content.trim() === '' && isDeepStrictEqual(found, Array(count).fill(ARGUMENTS));
  }
  for (const description of candidates(model, fields.tool_calls)) {
    const format = describedFormat(description);
    try {
      if (!readsBack(format, 1)) continue;
      const most = !('single' in description) && readsBack(format, 2) ? Infinity : 1;
      return {
        writeCalls: format.writeCalls,
        grammar: (rules) =>
          rules.tools.length === 0 && rules.answer
            ? rules.answer
            : format.grammar({ ...rules, maxCalls: Math.min(rules.maxCalls, most) }),
        ...(thoughtTags && { wrapGrammar: taggedThought(thoughtTags).wrapGrammar }),
      };
    } catch (error) {
      if (!TenonError.isInstance(error)) throw error;
    }
  }
  return {};
}

function* candidates(model: ModelProfile, field: FieldSpec | undefined): Generator<CallDescription> {
  const learned = learnFormat(model).parser?.calls;
  if (learned?.layout === 'tagged') {
    // This reader opens a call at its marker, whatever follows.
    const { opensBefore: _, ...always } = learned;
    yield always;
  } else if (learned) yield learned;
  const tags = tagsOf(field);
  if (!tags) return;
  yield { layout: 'tagged', ...tags, body: 'json', padding: '\n', separator: '\n', fences: true };
  yield { layout: 'list', ...tags, body: 'json', start: '[', separator: ', ', end: ']' };
}

function tagsOf(field: FieldSpec | undefined): { opener: string; closer: string } | undefined {
  const [opener, closer] = [textOf(field?.open, field?.open_pattern), textOf(field?.close, field?.close_pattern)];
  return opener && closer ? { opener, closer } : undefined;
}

/** A pattern counts if it is plain text, give or take whitespace. */
function textOf(texts: string | string[] | undefined, pattern: string | undefined): string | undefined {
  if (pattern === undefined) return [texts].flat()[0];
  const bare = pattern.replace(/\\[sn][*?]/g, '').replaceAll('\\n', '\n');
  return /^(?:[^\\^$.|?*+()[\]{}]|\\\W)+$/.test(bare) ? bare.replace(/\\(\W)/g, '$1') : undefined;
}
