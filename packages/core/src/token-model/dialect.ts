import { type ChosenParsers, chooseParsers, type ParserChoice } from '../chat/choose-parsers.ts';
import type { ChatTemplate, GenerationDefaults, TemplateInput, Tokenizer } from '../contracts/checkpoint.ts';
import type { ConstraintCompiler } from '../contracts/constraints.ts';
import type { Engine } from '../contracts/engine.ts';
import type { TokenOperator } from '../contracts/operators.ts';
import type { Parser } from '../contracts/parser.ts';
import type { Services } from '../host/plugin.ts';
import {
  CHAT_TEMPLATE,
  CONSTRAINT_COMPILER,
  GENERATION_DEFAULTS,
  MODEL_FILES,
  PARSER,
  REASONING_PARSER,
  TOKENIZER,
} from '../host/services.ts';
import { historyFitter } from './history/fit-history.ts';

/** How a model is written to and read from. It needs no weights. */
export interface Dialect extends ChosenParsers {
  id: string;
  tokenizer: Tokenizer;
  template: ChatTemplate;
  /** Gives a conversation the shape that the template needs. */
  fitHistory(input: TemplateInput): TemplateInput;
  defaults: GenerationDefaults;
  compiler: ConstraintCompiler | undefined;
  /** The checkpoint's stop tokens, the main one first, and the parser's. */
  stopIds: number[];
  /** The parsers that the model would be given if none were named. */
  recognised: { parsers: Parser[]; reasoningParsers: string[] };
}

/** All that a reply needs. */
export interface TokenModel extends Dialect {
  engine: Engine;
  /** False if the template leaves tools out of the prompt. */
  listsTools: boolean;
  operators: readonly TokenOperator[];
}

/** Gathers a model's parts from the plugins, and picks its parsers. */
export async function loadDialect(services: Services, choice: ParserChoice): Promise<Dialect> {
  const [files, template, parsers, reasoningParsers] = await Promise.all([
    services.find(MODEL_FILES),
    services.get(CHAT_TEMPLATE),
    services.all(PARSER),
    services.all(REASONING_PARSER),
  ]);
  const profile = { template: template.source, tokenizerConfig: (await files?.json('tokenizer_config.json')) ?? {} };
  const chosen = chooseParsers({ parsers, reasoningParsers }, choice, profile);
  const [tokenizer, compiler, defaults = { stopIds: [], sampling: {} }] = await Promise.all([
    services.get(TOKENIZER),
    services.find(CONSTRAINT_COMPILER),
    services.find(GENERATION_DEFAULTS),
  ]);
  const parserStops = (chosen.parser?.stopTokens ?? []).flatMap((text) => tokenizer.vocabulary.markers.get(text) ?? []);
  return {
    ...chosen,
    id: files?.id ?? 'model',
    tokenizer,
    template,
    fitHistory: historyFitter(template, chosen.parser),
    defaults,
    compiler,
    stopIds: [...new Set([...defaults.stopIds, ...parserStops.map(({ id }) => id)])],
    recognised: {
      parsers: parsers.filter((parser) => parser.recognises?.(profile)),
      reasoningParsers: reasoningParsers.filter((parser) => parser.recognises?.(profile)).map(({ names }) => names[0]),
    },
  };
}
