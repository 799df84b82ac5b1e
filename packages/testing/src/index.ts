export { byteTokenizer } from './byte-tokenizer.ts';
export { CHAT_MODEL_CHECKS, type ChatModelCheck } from './chat-model-conformance.ts';
export { type ConformingReply, conformingReply } from './conforming-reply.ts';
export { ENGINE_CHECKS, type EngineCheck, type EngineSubject } from './engine-conformance.ts';
export { type EngineReply, engineReply } from './engine-reply.ts';
export { PARSER_CHECKS, type ParserCheck, type ParserSubject } from './parser-conformance/index.ts';
export { record } from './recording/record.ts';
export { type ReplayOptions, replay } from './recording/replay.ts';
export {
  type Script,
  type ScriptedOptions,
  type ScriptedPlugin,
  type ScriptedReply,
  type ScriptedRequest,
  scriptedEngine,
  scriptedModel,
} from './scripted-model.ts';
