import type { ApprovalRequest, Approvals, Approver, Decision } from './approval.ts';

/** The questions that are open, whether or not a function is also asking them. */
export class WaitingList implements Approvals {
  readonly #waiting = new Set<{ request: ApprovalRequest; settle(decision: Decision): void }>();

  list(): ApprovalRequest[] {
    return [...this.#waiting].map(({ request }) => structuredClone(request));
  }

  answer(id: string, decision: Decision): boolean {
    const entry = [...this.#waiting].find(({ request }) => request.id === id);
    if (!entry) return false;
    this.#waiting.delete(entry);
    entry.settle(decision);
    return true;
  }

  /** Lists a question until the signal aborts. The first answer counts, from `answer` or from the approver. */
  ask(request: ApprovalRequest, approver: Approver, signal: AbortSignal): Promise<Decision> {
    return new Promise((settle, reject) => {
      const entry = { request, settle };
      this.#waiting.add(entry);
      signal.addEventListener('abort', () => this.#waiting.delete(entry));
      Promise.resolve(approver(structuredClone(request), signal)).then(settle, reject);
    });
  }
}
