// What the server and the page say to each other.
import type {
  ApprovalRequest,
  AuditRecord,
  CallOutcome,
  ChatEvent,
  Problem,
  SchemaObject,
  ServerState,
  ToolProgress,
} from '@tenon/core';
import type { Elicitation } from '@tenon/mcp-bridge';
import type { TraceEntry } from '@tenon/trace';

/** One thing in a conversation. `parent` is the call of the sub-agent that it belongs to. */
export type Item = { id: number; parent?: number | undefined } & (
  | { kind: 'user'; text: string }
  | { kind: 'reply'; text: string; reasoning: string; place?: StepPlace }
  | CallItem
  | { kind: 'note'; text: string; isError?: boolean }
);

export interface CallItem {
  kind: 'call';
  name: string;
  arguments: string;
  status: 'writing' | 'waiting' | 'running' | 'withdrawn' | CallOutcome['status'];
  decision?: Decided | undefined;
  progress?: ToolProgress | undefined;
  result?: string | undefined;
}

export type Decided = Pick<AuditRecord, 'decision' | 'by' | 'rule' | 'reason' | 'editedArguments'>;

export interface StepPlace {
  runId: string;
  step: number;
}

/** What waits for the person. */
export type Question = { id: string } & (
  | { kind: 'approval'; conversation: string; request: ApprovalRequest }
  | { kind: 'elicitation'; request: Elicitation }
);

export interface ConversationInfo {
  key: string;
  title: string;
  isStored: boolean;
  status: 'idle' | 'running' | 'paused';
}

/** What all tabs share. With a `trace`, there is no model. */
export interface Overview {
  model?: string;
  trace?: string;
  conversations: ConversationInfo[];
  questions: Question[];
  /** Changes whenever the steps do. */
  stepsVersion: number;
}

/** A message of the event stream. */
export type Update =
  | { type: 'overview'; overview: Overview }
  | { type: 'items'; items: Item[] }
  | { type: 'item'; item: Item }
  | { type: 'more'; id: number; field: 'text' | 'reasoning' | 'arguments'; text: string };

type ReplyLine = Extract<TraceEntry, { type: 'reply' }>;

/** One reply, and what became of its calls. */
export interface Step extends Omit<ReplyLine, 'type' | 'ms'>, Partial<StepPlace> {
  id: number;
  time: string;
  decisions: AuditRecord[];
  results: CallOutcome[];
  ms: { prompt: number; writing: number; waiting: number; tools: number };
}

export type StepSummary = Pick<Step, 'id' | 'time' | 'runId' | 'step' | 'ms'> & { title: string };

export interface PromptPart {
  text: string;
  isMarker: boolean;
  isCached: boolean;
}

export interface StepDetail extends Omit<Step, 'prompt' | 'tools'> {
  prompt: PromptPart[];
  /** False if the markers and the cached part are estimated from the text. */
  isExact: boolean;
  tools: { name: string; tokens?: number | undefined }[];
}

export interface ToolInfo {
  name: string;
  server: string | undefined;
  description: string | undefined;
  parameters: SchemaObject | undefined;
  /** In the order in which they are tried. The last one holds if no other does. */
  policy: { action: 'allow' | 'deny' | 'ask'; source: string }[];
}

export interface Inventory {
  servers: ServerState[];
  tools: ToolInfo[];
}

export interface BenchResult {
  parser: string | undefined;
  reasoningParser: string | undefined;
  misfit: string | undefined;
  /** What is learned from the template, as JSON. */
  learned: string | undefined;
  /** The output that was read, which is a sample call if none was given. */
  output: string;
  events: ChatEvent[];
  problems: Problem[];
}
