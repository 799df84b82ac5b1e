import { checkMembers, checkOptions, type KnownOptions } from '../check-options.ts';
import type { Tool, ToolAnnotations } from '../contracts/tools.ts';
import { TenonError } from '../errors.ts';
import { isObject } from '../json.ts';
import type { ApprovalOptions, ApprovalRule, Decision } from './approval.ts';
import type { CallStore } from './call-store.ts';
import type { ToolHooks } from './hooks.ts';
import { SUB_AGENT } from './sub-agents.ts';

/** The keys of {@link ApprovalOptions}, for the tables of the options that extend it. */
export const APPROVAL_OPTIONS: KnownOptions<ApprovalOptions> = {
  rules: 'array',
  approve: true,
  approvalTimeoutMs: 'number',
  hookTimeoutMs: 'number',
};

export const ANNOTATIONS: KnownOptions<ToolAnnotations> = {
  readOnly: 'boolean',
  destructive: 'boolean',
  idempotent: 'boolean',
  openWorld: 'boolean',
};

const RULE: KnownOptions<ApprovalRule> = {
  action: ['allow', 'deny', 'ask'],
  server: 'string',
  tool: 'string',
  annotations: 'object',
  when: 'function',
  reason: 'string',
};

const HOOKS: KnownOptions<ToolHooks> = {
  name: true,
  beforeExecute: 'function',
  afterExecute: 'function',
  audit: 'function',
};
const STORE: KnownOptions<CallStore> = { read: 'function', start: 'function', finish: 'function' };

const DECISIONS: { [Type in Decision['type']]: KnownOptions<Extract<Decision, { type: Type }>> } = {
  approve: { type: true, scope: ['once', 'run'] },
  deny: { type: true, reason: 'string' },
  edit: { type: true, arguments: 'object' },
  pause: { type: true },
};

const refuse = (message: string, remedy?: string) => new TenonError('invalid_config', message, { remedy });

/** Checks the values of the approval options among `options`. Other keys are for the caller to check. */
export function checkApproval({ rules, approve, approvalTimeoutMs, hookTimeoutMs }: ApprovalOptions): void {
  checkOptions('the approval options', { rules, approve, approvalTimeoutMs, hookTimeoutMs }, APPROVAL_OPTIONS);
  if (approve && approve !== 'queue' && typeof approve !== 'function') {
    throw refuse('approve must be a function or "queue".', "To allow every call, give the rule { action: 'allow' }.");
  }
  for (const [name, limit = 0] of Object.entries({ approvalTimeoutMs, hookTimeoutMs })) {
    if (limit < 0) throw refuse(`${name} cannot be negative.`);
  }
  for (const [index, rule] of (rules ?? []).entries()) checkRule(rule, `rules[${index}]`);
}

/** A condition that was skipped would make the rule hold for calls that its writer never meant. */
function checkRule(rule: ApprovalRule, owner: string): void {
  checkOptions(owner, rule, RULE);
  if (!rule?.action) throw refuse(`${owner} has no action.`, 'Give it "allow", "deny" or "ask".');
  checkOptions(`${owner}.annotations`, rule.annotations, ANNOTATIONS);
  const { reason: _, ...conditions } = rule;
  const hints = Object.entries(rule.annotations ?? {}).map(([hint, value]) => [`annotations.${hint}`, value] as const);
  for (const [name, value] of [...Object.entries(conditions), ...hints]) {
    if (value !== undefined && value !== '' && !(isObject(value) && Object.keys(value).length === 0)) continue;
    throw refuse(
      `${owner}.${name} is ${value === undefined ? 'undefined' : 'empty'}.`,
      'Give it a value, or leave the key out if the rule is meant to hold whatever it is.',
    );
  }
}

/** Checks the members by which a tool is guarded. */
export function checkTool(tool: Tool): void {
  checkMembers('It', tool, { needsApproval: 'boolean', annotations: 'object', parameters: true });
  checkOptions('Its annotations', tool.annotations, ANNOTATIONS);
  const agent: Pick<Tool, 'execute'> | undefined = Reflect.get(tool, SUB_AGENT);
  if (agent && agent.execute !== tool.execute) {
    throw refuse('It is a sub-agent, so another execute function would never be called.', 'Use TOOL_HOOKS.');
  }
}

/** Hooks may keep state of their own, but in a plain object a function that is no hook would never be called. */
export function checkHooks(hooks: ToolHooks, index: number): void {
  const owner = `hooks[${index}]`;
  checkMembers(owner, hooks, HOOKS);
  if (Object.getPrototypeOf(hooks) !== Object.prototype) return;
  const functions = Object.entries(hooks).filter(([, member]) => typeof member === 'function');
  checkOptions<ToolHooks>(owner, Object.fromEntries(functions), HOOKS);
}

export function checkStore(store: CallStore): void {
  checkMembers('store', store, STORE);
  const missing = Object.keys(STORE).find((method) => !Reflect.get(store, method));
  if (missing) throw refuse(`store has no method "${missing}".`);
}

/** Refuses an answer that could be misread, such as an approval that carries arguments. */
export function checkDecision(decision: Decision, owner: string): void {
  const types = Object.keys(DECISIONS);
  checkOptions(owner, { type: decision?.type ?? null }, { type: types }, 'invalid_request');
  checkOptions<object>(owner, decision, DECISIONS[decision.type], 'invalid_request');
  if (decision.type === 'edit' && !decision.arguments) {
    throw new TenonError('invalid_request', `In ${owner}, an edit needs arguments.`, { param: 'arguments' });
  }
}
