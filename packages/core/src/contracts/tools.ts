import type { JsonObject, ToolDefinition } from './messages.ts';

/** What a call gave, as the model will read it. */
export interface ToolResult {
  content: string;
  isError?: boolean | undefined;
  /** The call was sent and never reported back. The same call then needs a person's approval for the rest of the run. */
  outcomeUnknown?: boolean | undefined;
}

/** How far a running call has come. */
export interface ToolProgress {
  progress: number;
  total?: number | undefined;
  message?: string | undefined;
}

/** What a tool is handed beside its arguments. */
export interface ToolContext {
  callId: string;
  /** Aborts when the run is cancelled. */
  signal: AbortSignal;
  progress(update: ToolProgress): void;
  /** What the gate got from a tool's `parse`, and had approved. `tool()` uses it in place of parsing again. */
  parsed?: { by: Tool['parse']; from: JsonObject; value: unknown } | undefined;
}

/** What a tool says of its own effects. */
export interface ToolAnnotations {
  readOnly: boolean;
  destructive: boolean;
  idempotent: boolean;
  openWorld: boolean;
}

/** A tool that the gate can run. */
export interface Tool extends ToolDefinition {
  /**
   * The identity of a tool from a server: the server's key in the configuration, and the server's own name for the
   * tool. Rules and approvals go by it, and `name` is then only a label for the model.
   */
  origin?: { server: string; name: string } | undefined;
  /** Present only where they can be believed: in the user's own code, or from a server marked as trusted. */
  annotations?: ToolAnnotations | undefined;
  /** Guidance for the model, put after the system message at each step that offers the tool. Equal texts stand once. */
  instructions?: string | undefined;
  /** Whether a person is asked when no rule decides. The default is false. */
  needsApproval?: boolean | undefined;
  /** A check beyond `parameters`. Resolves to what is wrong with the arguments, if anything. */
  validate?(args: JsonObject): Promise<string | undefined>;
  /** Applies defaults and transforms. Its value is what rules, hooks and people see, and is in `context.parsed`. */
  parse?(args: JsonObject): Promise<{ value: unknown } | { fault: string }>;
  /** What it throws becomes an error result for the model. */
  execute(args: JsonObject, context: ToolContext): Promise<ToolResult>;
}

/** A supply of tools, which may change. It is asked before each step, and should keep its order stable. */
export interface ToolSource {
  list(): Promise<readonly Tool[]>;
  /** The keys of all of its servers, those that are down included, so that a rule for one never passes to a look-alike. */
  readonly servers?: readonly string[] | undefined;
  /** How each of its servers stands now. */
  states?(): ServerState[];
}

/** A server of a tool source. One that is `down` is tried again when it is needed. */
export interface ServerState {
  server: string;
  state: 'connected' | 'starting' | 'down';
  /** The last thing that went wrong, with no secret in it. */
  lastError?: string | undefined;
}
