import type { ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { messageOf } from '../errors.ts';
import type { ApprovalRequest, ApprovalRule, Decision } from './approval.ts';
import { checkDecision } from './checks.ts';
import { callSignature, definitionDigest, digestOf, digestsFor, effectSignature } from './digests.ts';
import { prepareEdit } from './edits.ts';
import type { Trail } from './hooks.ts';
import { type Proposal, propose, type Question, questionOf } from './question.ts';
import { decidingRule, isExempt } from './rules.ts';
import { describeCall, type GateSession } from './session.ts';
import { storeApproval, storeEdit } from './stored-decisions.ts';
import type { Leg } from './sub-agents.ts';
import { announce, reasonOf, type Verdict } from './verdict.ts';
import { withinTime } from './within-time.ts';

const MAX_NAMES_SHOWN = 20;

/** A call on its way in. */
export interface Entry {
  call: ToolCall;
  /** Its name in the store. */
  key: string;
  /** The tool that it means, if there is one. */
  tool: Tool | undefined;
  /** Present when the call has waited before. */
  earlier?: Question | undefined;
  /** The decision that its run was resumed with, which is in the store by now. */
  given?: Decision | undefined;
  /** Present for a sub-agent that paused half way. It has been let in, and is not decided on again. */
  nextLeg?: Leg | undefined;
}

/** Known tool, valid arguments, rules, and then a person, whose answer may have been given already. */
export async function decide(entry: Entry, session: GateSession): Promise<Verdict> {
  const trail: Trail = entry.tool?.origin ? { origin: { ...entry.tool.origin } } : {};
  const verdict = await judge(entry, session, trail).catch((error: unknown): Verdict => {
    if (session.signal.aborted) return { decision: 'withdrawn', by: 'default', reason: 'The run was cancelled.' };
    return { decision: 'deny', by: 'hook', reason: `The approval check failed: ${messageOf(error)}.` };
  });
  return announce(entry.call, verdict, trail, session);
}

async function judge(entry: Entry, session: GateSession, trail: Trail): Promise<Verdict> {
  const { call, tool, earlier, given } = entry;
  if (given?.type === 'deny') return { decision: 'deny', by: 'person', reason: reasonOf(given) };
  if (!tool) {
    const names =
      session.tools
        .slice(0, MAX_NAMES_SHOWN)
        .map(({ name }) => name)
        .join(', ') || 'none';
    const verb = session.tools.length > MAX_NAMES_SHOWN ? 'include' : 'are';
    return invalid(`There is no tool named ${JSON.stringify(call.name)}. The tools ${verb}: ${names}.`);
  }
  const proposal = await propose(call, tool, earlier, session);
  if ('fault' in proposal) {
    if (earlier?.edit) return invalidEdit(proposal.fault);
    return invalid(`The arguments are not valid: ${proposal.fault}. Correct them and call again.`);
  }
  if (isExempt(tool)) return { decision: 'allow', by: 'default', proposal };
  const rule = await ruleFor(call, proposal, session, trail);
  if (rule?.action === 'deny') return deniedByRule(rule);
  if (given?.type === 'pause') return { decision: 'pause', by: 'person', proposal };

  if (proposal.isChanged) {
    const message = `The definition of "${call.name}" has changed since the pause, so the call needs a new decision.`;
    session.emit({ type: 'warning', warning: { code: 'tool_changed', message } });
  } else if (earlier?.allowed === 'person') return approved(proposal, given, session);

  const mayHaveRun = isUncertain(call, proposal, session);
  if (!mayHaveRun && !proposal.isChanged && !proposal.isEdited) {
    const allow = (by: Verdict['by']): Verdict => ({ decision: 'allow', by, proposal });
    // Whatever sent a call to a person may be missing from the options that its run is resumed with.
    const wasAsked = earlier !== undefined && earlier.allowed !== 'rule';
    if (!wasAsked && rule?.action === 'allow') return allow('rule');
    if (!wasAsked && !rule && !tool.needsApproval) return allow('default');
    const { approvedTools } = session.memory;
    if (digestsFor(tool, call.name).some((digest) => approvedTools.includes(digest))) return allow('earlier-approval');
  }
  if (session.approve) return askPerson(entry, proposal, session, trail);
  const need = mayHaveRun ? 'The same call may have run already, so it needs approval' : 'It needs approval';
  return { decision: 'deny', by: 'default', reason: `${need}, and there is nobody to ask.` };
}

async function askPerson(entry: Entry, proposal: Proposal, session: GateSession, trail: Trail): Promise<Verdict> {
  const { call, key } = entry;
  const { tool } = proposal;
  const started = performance.now();
  const decision = await ask(entry, describeCall(call, proposal.args.shown, tool, session), session).finally(() => {
    trail.waitedMs = (trail.waitedMs ?? 0) + Math.round(performance.now() - started);
  });
  checkDecision(decision, 'the answer');
  switch (decision.type) {
    case 'pause':
      return { decision: 'pause', by: 'person', proposal };
    case 'deny':
      return { decision: 'deny', by: 'person', reason: reasonOf(decision) };
    case 'approve':
      await storeApproval(key, questionOf(proposal), session);
      return approved(proposal, decision, session);
    case 'edit': {
      const edit = await prepareEdit(decision.arguments, proposal.args, tool, session);
      if ('fault' in edit) {
        // Whatever they meant, it was not the model's arguments.
        await storeEdit(key, { definition: definitionDigest(tool), edit: decision.arguments }, session);
        return invalidEdit(edit.fault);
      }
      const edited: Proposal = { tool, args: edit.args, isEdited: true };
      await storeEdit(key, questionOf(edited, edit.isClear ? 'person' : undefined), session);
      const rule = await ruleFor(call, edited, session, trail);
      if (rule?.action === 'deny') return deniedByRule(rule);
      return edit.isClear ? approved(edited, decision, session) : askPerson(entry, edited, session, trail);
    }
  }
}

function ask({ key }: Entry, request: ApprovalRequest, session: GateSession): Promise<Decision> {
  const { approve } = session;
  const announceAndAsk = (listed: ApprovalRequest, signal: AbortSignal) => {
    // The question is listed by now, so a reader can answer it from this event.
    session.emit({ type: 'approval-request', request: structuredClone(listed) });
    return typeof approve === 'function' ? approve(listed, signal) : new Promise<never>(() => {});
  };
  const subject = digestOf([key, request]);
  const work = (signal: AbortSignal) => session.waiting.ask(request, subject, announceAndAsk, signal);
  return withinTime(work, session.approvalTimeoutMs, session.signal);
}

function ruleFor(call: ToolCall, { tool, args }: Proposal, session: GateSession, trail: Trail) {
  trail.resolvedArguments = args.shown;
  return decidingRule(describeCall(call, args.shown, tool, session), session, trail);
}

function approved(proposal: Proposal, decision: Decision | undefined, { memory }: GateSession): Verdict {
  if (decision?.type === 'approve' && decision.scope === 'run')
    memory.approvedTools.push(definitionDigest(proposal.tool));
  return { decision: proposal.isEdited ? 'edit' : 'allow', by: 'person', proposal };
}

/** The signatures by which a call is known when it is made again, whether its defaults are written out or not. */
export function signaturesOf({ tool, args }: Proposal): string[] {
  return [...new Set([effectSignature(tool, args.input), effectSignature(tool, args.shown)])];
}

function isUncertain(call: ToolCall, proposal: Proposal, { memory }: GateSession): boolean {
  const { readOnly, idempotent } = proposal.tool.annotations ?? {};
  if (readOnly || idempotent || memory.uncertainCalls.length === 0) return false;
  return [callSignature(call), ...signaturesOf(proposal)].some((each) => memory.uncertainCalls.includes(each));
}

const invalid = (reason: string): Verdict => ({ decision: 'invalid', by: 'validation', reason });
const invalidEdit = (fault: string) => invalid(`The user edited the arguments, and the edit is not valid: ${fault}.`);
const deniedByRule = ({ reason = 'A rule forbids it.' }: ApprovalRule): Verdict => ({
  decision: 'deny',
  by: 'rule',
  reason,
});
