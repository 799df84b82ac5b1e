export type * from './agent/events.ts';
export type * from './agent/options.ts';
export type { Run, Runs } from './agent/runs.ts';
export {
  type InnerState,
  type PendingCall,
  type RunState,
  readRunState,
  type WaitingCall,
  waitingIds,
} from './agent/state.ts';
export { type SubAgentOptions, subAgent } from './agent/sub-agent.ts';
export { type ChosenParsers, chooseParsers, type ParserChoice } from './chat/choose-parsers.ts';
export { foldEvents } from './chat/fold.ts';
export type { RuntimeModel } from './chat/front.ts';
export { parseReply } from './chat/parse-reply.ts';
export { type ReadBack, readBack } from './chat/read-back.ts';
export type { ReadOptions } from './chat/reading.ts';
export { afterPrompt, type TemplateHabits, type TemplatePrinter, templatePrinters } from './chat/template-printer.ts';
export { checkOptions, type KnownOptions, type OptionKind } from './check-options.ts';
export type { ToolSelection } from './choice/options.ts';
export type { ToolsOffered } from './choice/tool-chooser.ts';
export type { CompactionEvent, CompactionOptions } from './compaction/options.ts';
export type * from './contracts/chat-events.ts';
export type * from './contracts/chat-model.ts';
export type * from './contracts/chat-request.ts';
export type * from './contracts/checkpoint.ts';
export type * from './contracts/constraints.ts';
export type * from './contracts/engine.ts';
export type * from './contracts/grammar.ts';
export type * from './contracts/message-backend.ts';
export type * from './contracts/messages.ts';
export type * from './contracts/operators.ts';
export type * from './contracts/parser.ts';
export type * from './contracts/ranking.ts';
export type * from './contracts/tools.ts';
export * from './errors.ts';
export type { EventStream } from './event-stream.ts';
export * from './fences.ts';
export { createHost, type HostOptions, type PluginHost } from './host/host.ts';
export * from './host/plugin.ts';
export * from './host/services.ts';
export { isObject, RawJson } from './json.ts';
export { lossInParsing } from './json-text.ts';
export { messageModel } from './message-model/message-model.ts';
export { createRuntime } from './runtime.ts';
export type * from './runtime-types.ts';
export { type JsonType, outlineOf, type SchemaOutline } from './schema/outline.ts';
export { type References, referencesOf } from './schema/references.ts';
export type { FromJsonSchema, Infer, Schema } from './schema/typed-schema.ts';
export { createValidator, type Validator } from './schema/validators.ts';
export type { CallEntry, SessionChange, SessionEntry, StepEntry } from './sessions/entries.ts';
export { fileSessions } from './sessions/file-sessions.ts';
export { memorySessions } from './sessions/memory-sessions.ts';
export { readSession, type SessionRecord } from './sessions/read-session.ts';
export type { Session, SessionOptions, SessionRunOptions } from './sessions/session.ts';
export type { SessionInfo, SessionStore, SessionWriter } from './sessions/store.ts';
export { type Diagnosis, diagnose, type Finding } from './token-model/diagnose.ts';
export type * from './tools/approval.ts';
export { type CallRecord, type CallStore, fileStore } from './tools/call-store.ts';
export type * from './tools/events.ts';
export { createGate, type Gate, type GateOptions } from './tools/gate.ts';
export type * from './tools/hooks.ts';
export { type LocalTool, tool } from './tools/local-tool.ts';
export type { Question } from './tools/question.ts';
export { readRules } from './tools/read-rules.ts';
export { rulesForTool } from './tools/rules.ts';
export type { GateMemory, StartingCall } from './tools/session.ts';
export { matchesWildcard, type Neighbours, ruleNamesTool } from './tools/tool-pattern.ts';
