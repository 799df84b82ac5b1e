import {
  type ApprovalOptions,
  checkOptions,
  createGate,
  type HostOptions,
  type KnownOptions,
  type RunOptions,
  type Runtime,
  TenonError,
} from '@tenon/core';
import { checkServers } from '../config/fields.ts';
import { CONFIG_OPTIONS } from '../config/load.ts';
import type { McpConfigOptions } from '../options.ts';

/** An agent that clients can hand a task to. It has the servers' tools, through the same gate, beside its own. */
export interface McpAgent {
  runtime: Pick<Runtime, 'run'>;
  /** The default is `ask_agent`. */
  name?: string | undefined;
  /** Tells the client's model what the agent is good for. */
  description?: string | undefined;
  /** For each of its runs. Its questions go to the client. */
  options?: Omit<RunOptions, 'approve' | 'signal'> | undefined;
}

/** The servers to stand in front of, and what may pass. */
export interface McpGatewayOptions
  extends McpConfigOptions,
    Omit<ApprovalOptions, 'approve'>,
    Pick<HostOptions, 'logger' | 'onWarning'> {
  /** Plugins that provide `TOOL_HOOKS`, such as `auditLog()`. */
  plugins?: HostOptions['plugins'] | undefined;
  agent?: McpAgent | undefined;
  /** False offers a lone server's tools and prompts under their own names, in place of `server__name`. */
  prefix?: boolean | undefined;
}

const KNOWN: KnownOptions<McpGatewayOptions> = {
  ...CONFIG_OPTIONS,
  rules: true,
  approvalTimeoutMs: true,
  hookTimeoutMs: true,
  logger: true,
  onWarning: 'function',
  plugins: 'array',
  agent: 'object',
  prefix: 'boolean',
};
const AGENT: KnownOptions<McpAgent> = { runtime: 'object', name: 'string', description: 'string', options: 'object' };

export function checkGatewayOptions(options: McpGatewayOptions): void {
  checkOptions('createMcpGateway()', options, KNOWN);
  checkServers(options.servers);
  const { agent, rules, approvalTimeoutMs, hookTimeoutMs } = options;
  checkOptions('agent', agent, AGENT);
  if (agent && !agent.runtime) throw new TenonError('invalid_config', 'The agent has no runtime.');
  if (agent?.name !== undefined && !/^[\w.-]{1,64}$/.test(agent.name)) {
    throw new TenonError('invalid_config', "The agent's name must be 1 to 64 letters, digits, or any of _ . and -.");
  }
  // Each client gets a gate of its own, and a bad rule must not wait for the first of them.
  createGate({ tools: [], rules, approvalTimeoutMs, hookTimeoutMs });
}
