import { randomUUID } from 'node:crypto';
import type { ClientCapabilities } from '@modelcontextprotocol/sdk/types.js';
import {
  type Approver,
  type CallOutcome,
  createGate,
  type Gate,
  type GateEvent,
  type Host,
  type Tool,
  type ToolHooks,
  type ToolProgress,
} from '@tenon/core';
import { Bridge, type Bridged } from '../bridge.ts';
import type { LoadedConfig } from '../config/load.ts';
import type { Elicitation, ElicitationAnswer } from '../options.ts';
import type { Changing } from '../server/connection.ts';
import { agentTool } from './agent-tool.ts';
import type { McpGatewayOptions } from './options.ts';
import { askApproval, canAsk, type Exchange, relay } from './questions.ts';

/** What all clients of a gateway have in common. */
export interface Setup {
  config: LoadedConfig;
  options: McpGatewayOptions;
  hooks: readonly ToolHooks[];
  host: Pick<Host, 'logger' | 'warn'>;
}

/** How a call ended, with the server's own answer if that may be handed on. */
export type Passed = CallOutcome & { whole?: unknown };

interface Passing {
  exchange: Exchange;
  /** Set once the call has gone to a server. */
  server?: string;
  whole?: unknown;
}

/** One client's own connections to the servers, behind its own gate. No state or approval passes between clients. */
export class GuardedServers {
  readonly bridge: Bridge;
  readonly gate: Gate;
  /** A hook that rewrites results sees only their text, so nothing else of them may leave. */
  readonly passesWhole: boolean;
  readonly #setup: Setup;
  readonly #client: ClientCapabilities;
  readonly #calls = new Map<string, Passing>();

  constructor(setup: Setup, client: ClientCapabilities, onChange: (list: Changing) => void) {
    const { config, options, hooks, host } = setup;
    const { agent, rules, approvalTimeoutMs, hookTimeoutMs } = options;
    this.#setup = setup;
    this.#client = client;
    this.passesWhole = !hooks.some(({ afterExecute }) => afterExecute);
    const onElicit = client.elicitation && this.#relay.bind(this);
    this.bridge = new Bridge(config, host, { onChange, onElicit });
    const source = { servers: config.keys, list: async () => (await this.offers()).map(({ tool }) => tool) };
    const own = agent ? [agentTool(agent, (callId) => this.#meansOf(callId))] : [];
    const approve = this.#approver((id) => this.#passing(id).exchange);
    const onWarning = this.bridge.warn;
    this.gate = createGate({
      tools: [...own, source],
      hooks,
      onWarning,
      rules,
      approve,
      approvalTimeoutMs,
      hookTimeoutMs,
    });
  }

  /** What the servers offer now, under the names that the client sees. */
  async offers(): Promise<Bridged[]> {
    return (await this.bridge.list()).map((offer) => {
      const name = this.#setup.options.prefix === false ? offer.definition.name : offer.tool.name;
      const execute: Tool['execute'] = async (args, context) => {
        const passing = this.#passing(context.callId);
        passing.server = offer.server.settings.key;
        const { result, whole } = await offer.run(args, context);
        if (this.passesWhole) passing.whole = whole;
        return result;
      };
      return { ...offer, tool: { ...offer.tool, name, execute } };
    });
  }

  /** Takes one call through the gate. Only cancelling rejects. */
  async pass(name: string, args: object, exchange: Exchange, progress = progressTo(exchange)): Promise<Passed> {
    const id = randomUUID();
    const passing: Passing = { exchange };
    const onEvent = (event: GateEvent) => {
      if (event.type === 'tool-progress') progress(event);
      else if (event.type === 'warning') this.bridge.warn(event.warning);
    };
    this.#calls.set(id, passing);
    try {
      const call = { id, name, arguments: JSON.stringify(args) };
      const [outcome] = await this.gate.execute([call], { signal: exchange.signal, onEvent });
      return { ...(outcome as CallOutcome), whole: passing.whole };
    } finally {
      this.#calls.delete(id);
    }
  }

  #passing(callId: string): Passing {
    const passing = this.#calls.get(callId);
    if (!passing) throw new Error('the request was cancelled');
    return passing;
  }

  #approver(exchangeOf: (callId: string) => Exchange): Approver | undefined {
    if (!canAsk(this.#client, 'form')) return undefined;
    return (request, signal) => askApproval(exchangeOf(request.callId ?? request.id), request, signal);
  }

  async #relay(question: Elicitation, signal: AbortSignal): Promise<ElicitationAnswer> {
    const passing = [...this.#calls.values()].findLast(({ server }) => server === question.server);
    return passing && canAsk(this.#client, question.mode)
      ? relay(passing.exchange, question, signal)
      : { action: 'cancel' };
  }

  /** The agent's calls come back through this gate, so it can do nothing that the client could not. */
  async #meansOf(callId: string) {
    const { exchange } = this.#passing(callId);
    const tools = (await this.offers()).map(
      ({ tool }): Tool => ({
        ...tool,
        needsApproval: false,
        execute: async (args, { signal, progress }) => {
          const { status, content } = await this.pass(tool.name, args, { ...exchange, signal }, progress);
          return { content, isError: status !== 'ok', outcomeUnknown: status === 'unknown' };
        },
      }),
    );
    return { tools, approve: this.#approver(() => exchange) };
  }
}

function progressTo({ _meta, sendNotification }: Exchange): (update: ToolProgress) => void {
  const progressToken = _meta?.progressToken;
  return ({ progress, total, message }) => {
    if (progressToken === undefined) return;
    // If the client has gone, its request is cancelled anyway.
    sendNotification({ method: 'notifications/progress', params: { progressToken, progress, total, message } }).catch(
      () => {},
    );
  };
}
