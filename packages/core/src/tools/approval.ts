import type { JsonObject } from '../contracts/messages.ts';
import type { Tool, ToolAnnotations } from '../contracts/tools.ts';

/** A valid call, as rules, hooks and people see it. */
export interface ApprovalRequest {
  /** The call's id. A question gets a new one if that has stood for another question, so that no answer goes astray. */
  id: string;
  /** The call's own id, where `id` is not. */
  callId?: string | undefined;
  /** The name that the model called. For a server's tool it is only a label, and `origin` says which tool is meant. */
  name: string;
  /** The arguments that will run, after the schema's defaults and transforms, as JSON. */
  arguments: JsonObject;
  description?: string | undefined;
  origin?: Tool['origin'];
  annotations?: ToolAnnotations | undefined;
  runId?: string | undefined;
  /** The sub-agents through which the call is made, the outermost first. */
  agents?: readonly string[] | undefined;
}

/** A person's answer. */
export type Decision =
  /** With the scope `run`, later calls to this tool in this run are not asked about, while its definition stands. */
  | { type: 'approve'; scope?: 'once' | 'run' | undefined }
  /** With a store it is final: no later resume runs the call. */
  | { type: 'deny'; reason?: string | undefined }
  /** Runs the call with these arguments, if they are valid. The model is told of the edit. */
  | { type: 'edit'; arguments: JsonObject }
  /** Leaves the call waiting, and ends the run with a state that can be resumed. */
  | { type: 'pause' };

/** Asks a person. The signal aborts when the question is withdrawn. Throwing denies the call. */
export type Approver = (request: ApprovalRequest, signal: AbortSignal) => Decision | Promise<Decision>;

/** Decides calls without a person. The first rule whose conditions all hold wins. None may be `undefined`. */
export interface ApprovalRule {
  action: 'allow' | 'deny' | 'ask';
  /** A server's key in the configuration. `*` and `?` are wildcards. */
  server?: string | undefined;
  /** A tool's own name, or `server__name`. `*` and `?` are wildcards. */
  tool?: string | undefined;
  /**
   * A tool with none, or from a server that is not trusted, is never allowed by these. To `deny` and `ask` it is
   * destructive and open to the world, and neither read-only nor idempotent.
   */
  annotations?: Partial<ToolAnnotations> | undefined;
  /** Throwing denies the call. */
  when?: ((args: JsonObject, request: ApprovalRequest) => boolean | Promise<boolean>) | undefined;
  /** What the model is told on a denial. */
  reason?: string | undefined;
}

/** Who may allow a call. */
export interface ApprovalOptions {
  rules?: readonly ApprovalRule[] | undefined;
  /** Asks about what no rule decides. `queue` only lists the call in `approvals`. Absent, such calls are denied. */
  approve?: Approver | 'queue' | undefined;
  /** Denies a call that is not answered in time. The default is to wait. */
  approvalTimeoutMs?: number | undefined;
  /** The time allowed to a tool's own checks, a rule's `when` and each plugin hook. The default is 30 seconds. */
  hookTimeoutMs?: number | undefined;
}

/** The calls that wait for a person. */
export interface Approvals {
  list(): ApprovalRequest[];
  /** Returns false if no call with this id is waiting. Throws for an ill-formed decision, and the call waits on. */
  answer(id: string, decision: Decision): boolean;
}
