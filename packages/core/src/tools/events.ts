import type { JsonObject, ToolCall } from '../contracts/messages.ts';
import type { ToolProgress } from '../contracts/tools.ts';
import type { Warning } from '../errors.ts';
import type { ApprovalRequest } from './approval.ts';
import type { AuditRecord } from './hooks.ts';

/** How a call ended. */
export interface CallOutcome {
  call: ToolCall;
  /** `unknown` means that the call was started and never reported back, so it may have run. */
  status: 'ok' | 'error' | 'denied' | 'invalid' | 'unknown';
  /** What the model is told. */
  content: string;
}

/** Calls on their way through the gate. */
export type GateEvent =
  | { type: 'approval-request'; request: ApprovalRequest }
  | { type: 'warning'; warning: Warning }
  | { type: 'decision'; record: AuditRecord }
  | { type: 'tool-start'; id: string; name: string; arguments: JsonObject }
  | ({ type: 'tool-progress'; id: string } & ToolProgress)
  /** `ranMs` is how long the tool took, if it ran now. */
  | ({ type: 'tool-result'; ranMs?: number } & CallOutcome);
