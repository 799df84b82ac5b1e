import type { Tool, ToolAnnotations } from '../contracts/tools.ts';
import { TenonError } from '../errors.ts';
import type { ApprovalOptions, ApprovalRequest, ApprovalRule } from './approval.ts';
import { type GateSession, hookTimeout } from './session.ts';
import { withinTime } from './within-time.ts';

/** What must be assumed of a tool that says nothing, or cannot be believed. */
export const WORST_CASE: ToolAnnotations = { readOnly: false, destructive: true, idempotent: false, openWorld: true };

const ACTIONS = ['allow', 'deny', 'ask'];
const RULE_KEYS = ['action', 'server', 'tool', 'annotations', 'when', 'reason'];

/** Refuses a misspelt rule. Skipping a condition would allow too much, and skipping an action would deny too little. */
export function checkApproval({ rules = [], approve }: ApprovalOptions): void {
  if (approve && approve !== 'queue' && typeof approve !== 'function') {
    throw new TenonError('invalid_config', `approve must be a function or "queue".`, {
      remedy: "To allow every call, give the rule { action: 'allow' }.",
    });
  }
  for (const [index, rule] of rules.entries()) {
    const check = (noun: string, words: unknown[], known: string[]) => {
      const at = words.findIndex((word) => !known.includes(word as string));
      if (at < 0) return;
      throw new TenonError('invalid_config', `rules[${index}] has the unknown ${noun} ${JSON.stringify(words[at])}.`, {
        remedy: `Use ${known.join(', ')}.`,
      });
    };
    check('key', Object.keys(rule), RULE_KEYS);
    check('action', [rule.action], ACTIONS);
    check('annotation', Object.keys(rule.annotations ?? {}), Object.keys(WORST_CASE));
  }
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
  const known = request.annotations ?? (rule.action === 'allow' ? undefined : WORST_CASE);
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
