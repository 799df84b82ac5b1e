import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { ToolCall } from '../contracts/messages.ts';
import type { Tool, ToolSource } from '../contracts/tools.ts';
import type { Warning } from '../errors.ts';
import { abortError } from '../event-stream.ts';
import { Validators } from '../schema/validators.ts';
import type { ApprovalOptions, Approvals } from './approval.ts';
import { usableTools } from './catalogue.ts';
import type { CallOutcome, GateEvent } from './events.ts';
import { denial } from './execute.ts';
import type { ToolHooks } from './hooks.ts';
import { passCalls } from './pass-calls.ts';
import { checkApproval } from './rules.ts';
import type { GateMemory } from './session.ts';
import { WaitingList } from './waiting-list.ts';
import { withinTime } from './within-time.ts';

/** What a gate guards, and who may open it. */
export interface GateOptions extends ApprovalOptions {
  /** Tools, and sources of tools such as an MCP bridge. */
  tools: readonly (Tool | ToolSource)[];
  hooks?: readonly ToolHooks[] | undefined;
  onWarning?: ((warning: Warning) => void) | undefined;
}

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

/** The parts of a gate that all of a runtime's runs share. */
export class Toolbox {
  readonly validators = new Validators();
  readonly waiting = new WaitingList();
  readonly hooks: readonly ToolHooks[];
  readonly #options: GateOptions;
  readonly #warned = new Set<string>();

  constructor(options: GateOptions) {
    this.hooks = options.hooks ?? [];
    this.#options = options;
  }

  /** The usable tools as they are now, followed by `more`. */
  async list(more: readonly Tool[] = []): Promise<Tool[]> {
    const lists = await Promise.all(this.#options.tools.map((item) => ('execute' in item ? [item] : item.list())));
    // The user's own tools come first, so that a server cannot take one's name.
    const tools = [...lists.flat(), ...more].sort((a, b) => Number(Boolean(a.origin)) - Number(Boolean(b.origin)));
    return usableTools(tools, this.validators, (warning) => {
      if (!this.#warned.has(warning.message)) this.#options.onWarning?.(warning);
      this.#warned.add(warning.message);
    });
  }
}

/** The gate that a runtime uses, with no model. */
export function createGate(options: GateOptions): Gate {
  checkApproval(options);
  const toolbox = new Toolbox(options);
  const { validators, waiting, hooks } = toolbox;
  const memory: GateMemory = { approvedTools: [], uncertainCalls: [] };
  const shared = { ...options, validators, waiting, hooks, memory, runId: randomUUID() };
  return {
    approvals: waiting,
    tools: () => toolbox.list(),
    async execute(calls, { signal: given, onEvent: emit = () => {} } = {}) {
      // Every waiting or running call listens, which on the caller's own signal would look like a leak.
      const signal = AbortSignal.any(given ? [given] : []);
      setMaxListeners(0, signal);
      const entries = calls.map((call) => ({ call, key: call.id }));
      const pass = async () => passCalls(entries, { ...shared, tools: await toolbox.list(), signal, emit });
      const results = await withinTime(pass, undefined, signal).catch((error: unknown) => {
        throw signal.aborted ? abortError(signal.reason) : error;
      });
      return results.map((result) =>
        result.status === 'paused' ? denial(result.call, 'It was not approved.') : result,
      );
    },
  };
}
