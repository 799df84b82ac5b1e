import type { Tool, ToolAnnotations } from '../contracts/tools.ts';
import type { ApprovalRequest, ApprovalRule } from './approval.ts';
import type { Trail } from './hooks.ts';
import { type GateSession, hookTimeout } from './session.ts';
import { matchesWildcard, type Neighbours, ruleNamesTool } from './tool-pattern.ts';
import { withinTime } from './within-time.ts';

/** Fills in what must be assumed where a tool says nothing, or cannot be believed. */
export function withWorstCase(annotations: Partial<ToolAnnotations> = {}): ToolAnnotations {
  const { readOnly = false, destructive = true, idempotent = false, openWorld = true } = annotations;
  return { readOnly, destructive, idempotent, openWorld };
}

const exempt = new WeakSet<Tool>();

/** Marks a tool of Tenon's own that acts on nothing, so that a rule for all tools neither denies it nor asks about it. */
export function exemptFromRules(tool: Tool): Tool {
  exempt.add(tool);
  return tool;
}

export const isExempt = (tool: Tool) => exempt.has(tool);

/**
 * The rule that decides a call, which is noted in `trail`: the strictest among the first that holds of the run's and of
 * each sub-agent's. Rejects if a `when` throws or takes too long.
 */
export async function decidingRule(request: ApprovalRequest, session: GateSession, trail: Trail) {
  let rule = await firstRule(session.rules ?? [], request, session, trail);
  for (const [depth, rules] of (session.nesting?.rules ?? []).entries()) {
    if (rule?.action === 'deny') break;
    const { rule: noted } = trail;
    const narrower = await firstRule(rules, request, session, trail, session.nesting?.agents[depth]);
    if (narrower) rule = narrower;
    else if (noted) trail.rule = noted;
  }
  return rule;
}

async function firstRule(
  rules: readonly ApprovalRule[],
  request: ApprovalRequest,
  session: GateSession,
  trail: Trail,
  agent?: string,
): Promise<ApprovalRule | undefined> {
  for (const [index, rule] of rules.entries()) {
    if (!describes(rule, request, session)) continue;
    const { when, action, server, tool } = rule;
    trail.rule = { index, action, ...(server && { server }), ...(tool && { tool }), ...(agent && { agent }) };
    const copy = structuredClone(request);
    if (!when || (await withinTime(() => when(copy.arguments, copy), hookTimeout(session), session.signal)))
      return rule;
  }
  delete trail.rule;
  return undefined;
}

function annotationsHold(rule: ApprovalRule, { annotations }: Pick<Tool, 'annotations'>): boolean {
  const known = rule.action === 'allow' ? annotations : withWorstCase(annotations);
  return Object.entries(rule.annotations ?? {}).every(([hint, value]) => known && Reflect.get(known, hint) === value);
}

/** The rules that may decide a call to a tool, in order. All but the last have a `when`, and so may the last. */
export function rulesForTool(rules: readonly ApprovalRule[], tool: Tool, neighbours: Neighbours): ApprovalRule[] {
  const fitting = rules.filter((rule) => annotationsHold(rule, tool) && ruleNamesTool(rule, tool, neighbours));
  return fitting.slice(0, fitting.findIndex(({ when }) => !when) + 1 || undefined);
}

function describes(rule: ApprovalRule, request: ApprovalRequest, session: GateSession): boolean {
  if (!annotationsHold(rule, request)) return false;
  const { tools, servers, nesting } = session;
  if (ruleNamesTool(rule, request, { tools: nesting ? [...nesting.outerTools, ...tools] : tools, servers }))
    return true;
  const { action, server = '*', tool = '' } = rule;
  if (action !== 'allow' && matchesWildcard(server, request.origin?.server) && matchesWildcard(tool, request.name)) {
    const message = `The ${action} rule for "${tool}" does not hold for ${request.name}, since it fits only the tool's label. To cover a server's tools, name its key as the rule's server.`;
    session.emit({ type: 'warning', warning: { code: 'rule_fits_label', message } });
  }
  return false;
}
