import { type ChosenParsers, chooseParsers, type ParserChoice } from '../chat/choose-parsers.ts';
import type { ChatTemplate, GenerationDefaults, TemplateInput, Tokenizer } from '../contracts/checkpoint.ts';
import type { ConstraintCompiler } from '../contracts/constraints.ts';
import type { Engine } from '../contracts/engine.ts';
import type { TokenOperator } from '../contracts/operators.ts';
import type { ModelProfile, Parser } from '../contracts/parser.ts';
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
  // A mistyped name is refused before the tokenizer is waited for.
  chooseParsers({ parsers, reasoningParsers }, choice);
  const [tokenizer, compiler, defaults = { stopIds: [], sampling: {} }] = await Promise.all([
    services.get(TOKENIZER),
    services.find(CONSTRAINT_COMPILER),
    services.find(GENERATION_DEFAULTS),
  ]);
  const { vocabulary } = tokenizer;
  const profile: ModelProfile = {
    template: template.source,
    tokenizerConfig: (await files?.json('tokenizer_config.json')) ?? {},
    render: (input) => template.render(input),
    markers: [...vocabulary.markers.keys()],
    stops: defaults.stopIds.map((id) => new TextDecoder().decode(vocabulary.bytes(id))).filter(Boolean),
  };
  const chosen = chooseParsers({ parsers, reasoningParsers }, choice, profile);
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
      parsers: recognising(parsers, profile),
      reasoningParsers: recognising(reasoningParsers, profile).map(({ names }) => names[0]),
    },
  };
}

/** Generic parsers are asked only if no other recognises the model, since they may have to learn it first. */
function recognising<T extends Pick<Parser, 'generic' | 'recognises'>>(
  parsers: readonly T[],
  model: ModelProfile,
): T[] {
  const own = parsers.filter((parser) => !parser.generic && parser.recognises?.(model));
  return own.length > 0 ? own : parsers.filter((parser) => parser.generic && parser.recognises?.(model));
}
