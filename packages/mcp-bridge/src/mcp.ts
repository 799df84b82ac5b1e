import {
  CONTRACT_VERSION,
  checkOptions,
  createHost,
  type HostOptions,
  type KnownOptions,
  type Plugin,
  TOOL_SOURCE,
  type ToolSource,
} from '@tenon/core';
import { startBridge } from './bridge.ts';
import { checkServers } from './config/fields.ts';
import type { McpOptions } from './options.ts';

/** Connected servers, outside any runtime. */
export interface McpConnection extends ToolSource {
  /** Ends every connection and child process. */
  close(): Promise<void>;
}

/** The options of {@link mcp}, and where to report. `signal` cancels start-up. */
export type ConnectMcpOptions = McpOptions & Pick<HostOptions, 'logger' | 'onWarning' | 'signal'>;

const KNOWN: KnownOptions<McpOptions> = {
  config: true,
  servers: 'object',
  onInput: 'function',
  onElicit: 'function',
  onUserText: 'function',
};
const KNOWN_ALONE: KnownOptions<ConnectMcpOptions> = {
  ...KNOWN,
  logger: true,
  onWarning: 'function',
  signal: 'object',
};

/**
 * Offers the tools of MCP servers to a runtime. A fault in the configuration fails start-up; a server that fails is a
 * warning, and costs only its own calls.
 */
export function mcp(options: McpOptions): Plugin {
  checkOptions('mcp()', options, KNOWN);
  checkServers(options.servers);
  return {
    name: 'mcp',
    contract: CONTRACT_VERSION,
    setup: (host) => host.provide(TOOL_SOURCE, () => startBridge(options, host)),
  };
}

/** Connects to MCP servers with no runtime. Put `createGate` in front of the tools: they check nothing themselves. */
export async function connectMcp(given: ConnectMcpOptions): Promise<McpConnection> {
  checkOptions('connectMcp()', given, KNOWN_ALONE);
  const { logger, onWarning, signal, ...options } = given;
  signal?.throwIfAborted();
  const host = createHost({ plugins: [mcp(options)], logger, onWarning });
  signal?.addEventListener('abort', host.dispose);
  try {
    const source = await host.get(TOOL_SOURCE);
    signal?.throwIfAborted();
    return { ...source, close: host.dispose };
  } catch (error) {
    await host.dispose();
    throw error;
  } finally {
    signal?.removeEventListener('abort', host.dispose);
  }
}
