// What the gate knows of sub-agents: calls that run through the gate's session, and that may pause half way.
import type { Tool, ToolResult } from '../contracts/tools.ts';
import type { ApprovalRequest, ApprovalRule } from './approval.ts';

/** The member that makes a tool a sub-agent. */
export const SUB_AGENT = Symbol.for('tenon.sub-agent');

export const isSubAgent = (tool: Tool) => SUB_AGENT in tool;

/** A sub-agent that has paused. `inner` is its state, which the gate only hands back. */
export interface Suspended {
  waiting: ApprovalRequest[];
  inner: unknown;
}

/** Takes a sub-agent to its answer or its next pause. */
export type Leg = () => Promise<ToolResult | Suspended>;

/** Where among sub-agents a call is made. */
export interface Nesting {
  /** Their names, the outermost first. */
  agents: readonly string[];
  /** The rules of each. */
  rules: readonly (readonly ApprovalRule[])[];
  /** What the keys of its calls begin with. */
  keyPrefix: string;
  /** The tools of the agents around it, so that a rule's name is no less ambiguous than it is for them. */
  outerTools: readonly Tool[];
}
