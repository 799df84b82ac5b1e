import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { ApprovalRequest, Approvals, Approver, Decision } from './approval.ts';
import { checkDecision } from './checks.ts';

const IDS_REMEMBERED = 10_000;

/** The questions that are open, whether or not a function is also asking them. */
export class WaitingList implements Approvals {
  readonly #waiting = new Map<string, { request: ApprovalRequest; settle(decision: Decision): void }>();
  /** What each id has stood for. An answer may come late or twice, and must not meet another question. */
  readonly #subjects = new LRUCache<string, string>({ maxSize: IDS_REMEMBERED, sizeCalculation: () => 1 });

  list(): ApprovalRequest[] {
    return [...this.#waiting.values()].map(({ request }) => structuredClone(request));
  }

  answer(id: string, decision: Decision): boolean {
    const entry = this.#waiting.get(id);
    if (!entry) return false;
    checkDecision(decision, 'the decision');
    entry.settle(structuredClone(decision));
    this.#waiting.delete(id);
    return true;
  }

  /**
   * Lists a question until the signal aborts. The first answer counts, from `answer` or from the approver.
   * `subject` is equal only for the very same question, asked again.
   */
  ask(call: ApprovalRequest, subject: string, approver: Approver, signal: AbortSignal): Promise<Decision> {
    const isTaken = this.#waiting.has(call.id) || (this.#subjects.get(call.id) ?? subject) !== subject;
    const request = isTaken ? { ...call, id: `${call.id}-${randomUUID()}`, callId: call.id } : call;
    if (!isTaken) this.#subjects.set(call.id, subject);
    return new Promise((settle, reject) => {
      const entry = { request, settle };
      this.#waiting.set(request.id, entry);
      signal.addEventListener(
        'abort',
        () => this.#waiting.get(request.id) === entry && this.#waiting.delete(request.id),
      );
      Promise.resolve(approver(structuredClone(request), signal)).then(settle, reject);
    });
  }
}
