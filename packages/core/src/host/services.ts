import type { RunOperator } from '../agent/events.ts';
import type { ParserChoice } from '../chat/choose-parsers.ts';
import type { ChatModel } from '../contracts/chat-model.ts';
import type { ChatTemplate, GenerationDefaults, ModelFiles, Tokenizer } from '../contracts/checkpoint.ts';
import type { ConstraintCompiler } from '../contracts/constraints.ts';
import type { Engine } from '../contracts/engine.ts';
import type { ChatOperator, TokenOperator } from '../contracts/operators.ts';
import type { Parser, ReasoningParser } from '../contracts/parser.ts';
import type { Embedder, ToolRanker } from '../contracts/ranking.ts';
import type { ToolSource } from '../contracts/tools.ts';
import type { ToolHooks } from '../tools/hooks.ts';
import type { Service } from './plugin.ts';

/** The model behind the agent. A runtime's default is the token model, which is made of the services below. */
export const CHAT_MODEL: Service<ChatModel> = { name: 'chat-model' };
/** The parsers that the runtime's options name. A runtime provides it. */
export const PARSER_CHOICE: Service<ParserChoice> = { name: 'parser-choice' };
/** The model's files. */
export const MODEL_FILES: Service<ModelFiles> = { name: 'model-files', providedBy: 'checkpoint()' };
/** The model's tokenizer. */
export const TOKENIZER: Service<Tokenizer> = { name: 'tokenizer', providedBy: 'checkpoint()' };
/** The model's chat template. */
export const CHAT_TEMPLATE: Service<ChatTemplate> = { name: 'chat-template', providedBy: 'checkpoint()' };
/** The model's stop tokens and sampling defaults. */
export const GENERATION_DEFAULTS: Service<GenerationDefaults> = {
  name: 'generation-defaults',
  providedBy: 'checkpoint()',
};
/** What runs the model. */
export const ENGINE: Service<Engine> = { name: 'engine', providedBy: 'onnxEngine() or remoteEngine()' };
/** What enforces grammars. Optional: without it nothing is constrained. */
export const CONSTRAINT_COMPILER: Service<ConstraintCompiler> = {
  name: 'constraint-compiler',
  providedBy: 'constraints()',
};
/** A tool call parser. Any number may be provided, and the runtime picks one. */
export const PARSER: Service<Parser> = { name: 'parser' };
/** A reasoning parser. Any number may be provided, and the runtime picks one. */
export const REASONING_PARSER: Service<ReasoningParser> = { name: 'reasoning-parser' };
/** Tools for runs. Any number may be provided. */
export const TOOL_SOURCE: Service<ToolSource> = { name: 'tool-source' };
/** What finds the tools that fit a conversation. A runtime's default is BM25. */
export const TOOL_RANKER: Service<ToolRanker> = { name: 'tool-ranker' };
/** What turns texts into vectors. */
export const EMBEDDER: Service<Embedder> = { name: 'embedder', providedBy: 'standardEmbedder() or onnxEmbedder()' };
/** Hooks around the gate. Any number may be provided. */
export const TOOL_HOOKS: Service<ToolHooks> = { name: 'tool-hooks' };
/** An RxJS operator on the token model's chunks, before they are parsed. Any number may be provided. */
export const TOKEN_OPERATOR: Service<TokenOperator> = { name: 'token-operator' };
/** An RxJS operator on every reply's events. Any number may be provided. */
export const CHAT_OPERATOR: Service<ChatOperator> = { name: 'chat-operator' };
/** An RxJS operator on every run's events. Any number may be provided. */
export const RUN_OPERATOR: Service<RunOperator> = { name: 'run-operator' };
