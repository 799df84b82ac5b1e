import { type Parser, type ReasoningParser, type TemplateInput, TenonError } from '@tenon/core';
import { RegionReader } from './reader.ts';
import { loadTemplate } from './template.ts';
import { writingFor } from './writing.ts';

export function hfParser(): Parser {
  const parser: Parser = {
    names: ['hf', 'beam'],
    generic: true,
    readsReasoning: true,
    pairsWith: ['hf'],
    recognises({ tokenizerConfig }) {
      try {
        return loadTemplate(tokenizerConfig.response_template).fields.length > 0;
      } catch {
        // A model that nobody asked this parser to read must still be able to chat.
        return false;
      }
    },
    forModel(model) {
      const template = loadTemplate(model.tokenizerConfig.response_template);
      const thought = template.fields.find(({ kind }) => kind === 'reasoning')?.name;
      const reader: Parser = {
        ...parser,
        createReader: (context) => new RegionReader(template, context),
        reshapeHistory: (input) => (thought ? withThoughtsIn(thought, input) : input),
      };
      return { ...reader, ...writingFor(reader, model, thought) };
    },
    createReader() {
      throw new TenonError(
        'invalid_config',
        'The parser "hf" reads by a model\'s response_template, and has no model.',
        {
          remedy: "Name the model, or its family's own parser.",
        },
      );
    },
  };
  return parser;
}

/** vLLM's command lines name `hf` twice. The tool call parser reads the thought, so this one is never run beside it. */
export function hfReasoningParser(): ReasoningParser {
  const alone = (): never => {
    throw new TenonError('parser_mismatch', 'The reasoning parser "hf" works only with the tool call parser "hf".', {
      remedy: 'Add --tool-call-parser hf, or name another reasoning parser.',
    });
  };
  return {
    names: ['hf', 'beam'],
    pairsWith: ['hf'],
    recognises: () => false,
    startsInside: () => false,
    closer: '',
    createReader: alone,
    wrapGrammar: alone,
  };
}

/** A chat template reads a past thought from the field that its response template fills. */
function withThoughtsIn(field: string, input: TemplateInput): TemplateInput {
  const messages = input.messages.map((turn) => (turn.reasoning ? { ...turn, [field]: turn.reasoning } : turn));
  return { ...input, messages };
}
