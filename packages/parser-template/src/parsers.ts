import { type Parser, type ReasoningParser, TenonError } from '@tenon/core';
import { describedParser, taggedThought } from '@tenon/parser-kit';
import { learnFormat } from './learn.ts';

const names = ['template'] as const;

function refuse(cause: string): never {
  throw new TenonError('unsupported_model', `The parser "template" cannot be used. ${cause}`, {
    remedy: "Name the model family's own parser, or start one with `tenon parser init`.",
  });
}

const withoutModel = () => refuse("It learns from a model's chat template, and has no model.");

export function templateParser(): Parser {
  const parser: Parser = {
    names,
    generic: true,
    recognises: (model) => learnFormat(model).parser !== undefined,
    misfit: (model) => learnFormat(model).fault,
    forModel(model) {
      const { parser: description, fault = '' } = learnFormat(model);
      return description ? { ...describedParser(names, description), generic: true } : refuse(fault);
    },
    createReader: withoutModel,
  };
  return parser;
}

export function templateReasoningParser(): ReasoningParser {
  return {
    names,
    generic: true,
    recognises: (model) => learnFormat(model).thought !== undefined,
    forModel(model) {
      const { thought } = learnFormat(model);
      return thought
        ? { names, ...taggedThought(thought) }
        : refuse('The chat template prints no thought between markers.');
    },
    closer: '',
    startsInside: () => false,
    createReader: withoutModel,
    wrapGrammar: withoutModel,
  };
}
