import type { Tool, ToolAnnotations } from '../contracts/tools.ts';
import type { ApprovalRequest, ApprovalRule } from './approval.ts';
import { type GateSession, hookTimeout } from './session.ts';
import { withinTime } from './within-time.ts';

/** Fills in what must be assumed where a tool says nothing, or cannot be believed. */
export function withWorstCase(annotations: Partial<ToolAnnotations> = {}): ToolAnnotations {
  const { readOnly = false, destructive = true, idempotent = false, openWorld = true } = annotations;
  return { readOnly, destructive, idempotent, openWorld };
}

/** The first rule that holds for a call. Rejects if a rule's function throws or takes too long. */
export async function firstRule(request: ApprovalRequest, session: GateSession): Promise<ApprovalRule | undefined> {
  for (const rule of session.rules ?? []) {
    if (!describes(rule, request, session.tools)) continue;
    const { when } = rule;
    const copy = structuredClone(request);
    if (!when || (await withinTime(() => when(copy.arguments, copy), hookTimeout(session), session.signal)))
      return rule;
  }
  return undefined;
}

function describes(rule: ApprovalRule, request: ApprovalRequest, tools: readonly Tool[]): boolean {
  const { server, tool: pattern, annotations = {} } = rule;
  const known = rule.action === 'allow' ? request.annotations : withWorstCase(request.annotations);
  return (
    (server === undefined || matchesWildcard(server, request.origin?.server)) &&
    (pattern === undefined || matchesWildcard(pattern, request.name) || namesOwnName(rule, pattern, request, tools)) &&
    Object.entries(annotations).every(([hint, value]) => known && Reflect.get(known, hint) === value)
  );
}

/** A server chooses its tools' own names, and must not be allowed in by copying another server's prefixed name. */
function namesOwnName({ action }: ApprovalRule, pattern: string, request: ApprovalRequest, tools: readonly Tool[]) {
  const isMeantByPrefix = ({ name, origin }: Tool) =>
    origin !== undefined && matchesWildcard(pattern, name) && !matchesWildcard(pattern, origin.name);
  return matchesWildcard(pattern, request.origin?.name) && !(action === 'allow' && tools.some(isMeantByPrefix));
}

/** Whether a name fits a pattern in which `*` is any text and `?` any one character. */
export function matchesWildcard(pattern: string, name: string | undefined): boolean {
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.');
  return name !== undefined && new RegExp(`^${source}$`, 'su').test(name);
}
