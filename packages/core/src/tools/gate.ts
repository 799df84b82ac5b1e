import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { checkOptions } from '../check-options.ts';
import type { ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { abortError } from '../event-stream.ts';
import type { ApprovalOptions, Approvals } from './approval.ts';
import { APPROVAL_OPTIONS, checkApproval } from './checks.ts';
import type { CallOutcome, GateEvent } from './events.ts';
import { denial } from './execute.ts';
import { passCalls } from './pass-calls.ts';
import type { GateMemory } from './session.ts';
import { Toolbox, type ToolboxOptions } from './toolbox.ts';
import { withinTime } from './within-time.ts';

/** What a gate guards, and who may open it. */
export interface GateOptions extends ApprovalOptions, ToolboxOptions {}

/** Validation, approval and execution, for calls from any model. An approval "for the run" lasts as long as the gate. */
export interface Gate {
  readonly approvals: Approvals;
  /** The tools to offer the model. */
  tools(): Promise<readonly Tool[]>;
  /** Gives one outcome for each call, in order. There is no run to pause, so that answer denies. */
  execute(
    calls: readonly ToolCall[],
    options?: { signal?: AbortSignal | undefined; onEvent?: ((event: GateEvent) => void) | undefined },
  ): Promise<CallOutcome[]>;
}

/** The gate that a runtime uses, with no model. */
export function createGate(options: GateOptions): Gate {
  checkOptions('createGate()', options, { ...APPROVAL_OPTIONS, tools: 'array', hooks: 'array', onWarning: 'function' });
  checkApproval(options);
  const toolbox = new Toolbox(options);
  const memory: GateMemory = { approvedTools: [], uncertainCalls: [] };
  const runId = randomUUID();
  return {
    approvals: toolbox.waiting,
    tools: () => toolbox.list(),
    async execute(calls, how = {}) {
      checkOptions('execute()', how, { signal: 'object', onEvent: 'function' }, 'invalid_request');
      const { signal: given, onEvent: emit = () => {} } = how;
      // Every waiting or running call listens, which on the caller's own signal would look like a leak.
      const signal = AbortSignal.any(given ? [given] : []);
      setMaxListeners(0, signal);
      const pass = async () => {
        const tools = await toolbox.list();
        const entries = calls.map((call) => ({
          call: { ...call },
          key: randomUUID(),
          tool: tools.find(({ name }) => name === call.name),
        }));
        return passCalls(entries, { ...options, ...toolbox.shared, tools, memory, runId, signal, emit });
      };
      const results = await withinTime(pass, undefined, signal).catch((error: unknown) => {
        throw signal.aborted ? abortError(signal.reason) : error;
      });
      return results.map((result) =>
        result.status === 'paused' ? denial(result.call, 'It was not approved.') : result,
      );
    },
  };
}
