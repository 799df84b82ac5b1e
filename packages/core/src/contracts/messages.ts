/** Any JSON value. */
export type Json = null | boolean | number | string | Json[] | JsonObject;

/** A JSON object. */
export interface JsonObject {
  [key: string]: Json;
}

/** A JSON Schema in object form. */
export interface SchemaObject {
  readonly [keyword: string]: unknown;
}

/** A JSON Schema, of any draft from 4 to 2020-12. */
export type JsonSchema = boolean | SchemaObject;

/** A tool as the model sees it. */
export interface ToolDefinition {
  name: string;
  description?: string | undefined;
  /** The schema of the arguments object. Absent means no arguments. */
  parameters?: SchemaObject | undefined;
  /** Guarantees that the arguments fit `parameters`, or refuses the request if that cannot be enforced. */
  strict?: boolean | undefined;
}

/** A call that the model made. */
export interface ToolCall {
  id: string;
  name: string;
  /** The text of a JSON object, with every digit as the model wrote it. */
  arguments: string;
}

/** Instructions, or what a person said. */
export interface InputMessage {
  role: 'system' | 'developer' | 'user';
  content: string;
  name?: string | undefined;
  /** For instructions that quote outside text: marker text in them stays text, as it does in a user's message. */
  shielded?: boolean | undefined;
}

/** One reply of the model. */
export interface AssistantMessage {
  role: 'assistant';
  content: string;
  reasoning?: string | undefined;
  toolCalls?: ToolCall[] | undefined;
}

/** The result of a call. */
export interface ToolMessage {
  role: 'tool';
  toolCallId: string;
  content: string;
}

/** One turn of a conversation. */
export type Message = InputMessage | AssistantMessage | ToolMessage;
