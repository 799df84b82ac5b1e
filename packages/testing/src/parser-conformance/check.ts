import assert from 'node:assert/strict';
import type {
  CallRules,
  ChatTemplate,
  Grammar,
  ModelProfile,
  Parser,
  ReasoningParser,
  Tokenizer,
  ToolCall,
} from '@tenon/core';
import { CALLS, NO_ARGUMENTS, PROSE, rulesWith, SIMPLE, tryWriting } from './samples.ts';

/** A parser, and what else is known of its family. */
export interface ParserSubject {
  parser: Parser;
  /** Outputs of the model, for the fuzzer to start from. They are needed only if the parser has no writer. */
  samples?: readonly string[] | undefined;
  /** The family's reasoning parser, and the text that opens a thought. */
  reasoning?: { parser: ReasoningParser; opener: string } | undefined;
  /** The vendor's own files. The parser is then adapted to them, and grammars are walked in this vocabulary. */
  model?: { tokenizer: Tokenizer; template: ChatTemplate } | undefined;
  /** Another seed gives other fuzzed outputs and other walks. The default is 1. */
  seed?: number | undefined;
}

/** One promise of the `Parser` contract. */
export interface ParserCheck {
  name: string;
  /** Whether the subject has what the check needs: a writer, a grammar, a reasoning parser or a model. */
  appliesTo(subject: ParserSubject): boolean;
  /** Rejects if the promise is broken, or if the check does not apply. */
  run(subject: ParserSubject): Promise<void>;
}

/** A subject made ready for a check. */
export interface Probe extends ParserSubject {
  seed: number;
  /** Well-formed outputs. */
  outputs: string[];
  write(...calls: ToolCall[]): string;
  grammar(rules: Partial<CallRules>): Grammar;
}

type Need = 'writeCalls' | 'grammar' | 'reasoning' | 'model';

export function check(name: string, needs: readonly Need[], body: (probe: Probe) => unknown): ParserCheck {
  const lacking = (subject: ParserSubject) =>
    needs.filter((need) => !(need === 'model' || need === 'reasoning' ? subject[need] : adapted(subject)[need]));
  return {
    name,
    appliesTo: (subject) => lacking(subject).length === 0,
    async run(subject) {
      assert.deepEqual(lacking(subject), [], `The check needs ${needs.join(' and ')}.`);
      await body(probeOf(subject));
    },
  };
}

const profiles = new WeakMap<object, ModelProfile>();

/** One profile for each model, so that a parser that learns from it does so once. */
export function profileOf(model: NonNullable<ParserSubject['model']>): ModelProfile {
  const { template, tokenizer } = model;
  const profile = profiles.get(model) ?? {
    template: template.source,
    tokenizerConfig: {},
    render: (input) => template.render(input),
    markers: [...tokenizer.vocabulary.markers.keys()],
  };
  profiles.set(model, profile);
  return profile;
}

function adapted({ parser, model }: ParserSubject): Parser {
  return (model && parser.forModel?.(profileOf(model))) ?? parser;
}

function probeOf(subject: ParserSubject): Probe {
  const parser = adapted(subject);
  const replies = [...CALLS.map((call) => [call]), [SIMPLE, NO_ARGUMENTS]];
  return {
    ...subject,
    parser,
    seed: subject.seed ?? 1,
    outputs: [...(subject.samples ?? []), ...replies.flatMap((calls) => tryWriting(parser, calls) ?? []), PROSE],
    write: (...calls) => parser.writeCalls?.(calls) ?? assert.fail('No writer.'),
    grammar: (rules) => parser.grammar?.(rulesWith(rules)) ?? assert.fail('No grammar.'),
  };
}
