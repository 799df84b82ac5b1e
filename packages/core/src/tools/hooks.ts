import type { JsonObject } from '../contracts/messages.ts';
import type { ToolResult } from '../contracts/tools.ts';
import type { ApprovalRequest } from './approval.ts';

/** One decision of the gate. */
export interface AuditRecord {
  /** ISO 8601. */
  time: string;
  runId?: string | undefined;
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
  /** Runs after approval. Throwing or timing out denies the call. */
  beforeExecute?(call: ApprovalRequest): void | Promise<void>;
  /** May return a replacement. Throwing or timing out withholds the result from the model. */
  afterExecute?(call: ApprovalRequest, result: ToolResult): ToolResult | undefined | Promise<ToolResult | undefined>;
  /** Hears of every decision. Throwing or timing out denies a call that was allowed. */
  audit?(record: AuditRecord): void | Promise<void>;
}
