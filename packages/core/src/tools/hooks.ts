import type { JsonObject } from '../contracts/messages.ts';
import type { Tool, ToolResult } from '../contracts/tools.ts';
import type { ApprovalRequest, ApprovalRule } from './approval.ts';

/** What the gate met on its way to a decision. */
export interface Trail {
  origin?: Tool['origin'];
  /** The arguments that were decided on, after any edit and the schema's defaults and transforms. */
  resolvedArguments?: JsonObject | undefined;
  /** The rule that held, or whose `when` failed. `index` counts a run's rules, and then the runtime's, or those of `agent`. */
  rule?: ({ index: number; agent?: string | undefined } & Pick<ApprovalRule, 'action' | 'server' | 'tool'>) | undefined;
  /** The `name` of the hooks that denied, or else their place, as in `hooks[0]`. */
  hook?: string | undefined;
  /** How long a person was waited for, in this process. */
  waitedMs?: number | undefined;
}

/** One decision of the gate. */
export interface AuditRecord extends Trail {
  /** ISO 8601. */
  time: string;
  runId?: string | undefined;
  /** The sub-agents through which the call is made, the outermost first. */
  agents?: readonly string[] | undefined;
  callId: string;
  name: string;
  /** As the model wrote them. */
  arguments: string;
  decision: 'allow' | 'edit' | 'deny' | 'invalid' | 'pause' | 'withdrawn';
  /** `default` is the tool's own setting, or the denial when there is nobody to ask. */
  by: 'validation' | 'rule' | 'default' | 'person' | 'earlier-approval' | 'hook';
  reason?: string | undefined;
  editedArguments?: JsonObject | undefined;
}

/** A plugin's part in the gate. Hooks get copies, so none can change what was approved. */
export interface ToolHooks {
  /** What the record of a denial calls these hooks. */
  name?: string | undefined;
  /** Runs after approval. Throwing or timing out denies the call. */
  beforeExecute?(call: ApprovalRequest): void | Promise<void>;
  /** May return a replacement. Throwing or timing out withholds the result from the model. */
  afterExecute?(call: ApprovalRequest, result: ToolResult): ToolResult | undefined | Promise<ToolResult | undefined>;
  /** Hears of every decision. Throwing or timing out denies a call that was allowed. */
  audit?(record: AuditRecord): void | Promise<void>;
}
