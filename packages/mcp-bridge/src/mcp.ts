import { CONTRACT_VERSION, createHost, type HostOptions, type Plugin, TOOL_SOURCE, type ToolSource } from '@tenon/core';
import { startBridge } from './bridge.ts';
import type { McpOptions } from './options.ts';

/** Connected servers, outside any runtime. */
export interface McpConnection extends ToolSource {
  /** Ends every connection and child process. */
  close(): Promise<void>;
}

/** The options of {@link mcp}, and where to report. `signal` cancels start-up. */
export type ConnectMcpOptions = McpOptions & Pick<HostOptions, 'logger' | 'onWarning' | 'signal'>;

/**
 * Offers the tools of MCP servers to a runtime. A fault in the configuration fails start-up; a server that fails is a
 * warning, and costs only its own calls.
 */
export function mcp(options: McpOptions): Plugin {
  return {
    name: 'mcp',
    contract: CONTRACT_VERSION,
    setup: (host) => host.provide(TOOL_SOURCE, () => startBridge(options, host)),
  };
}

/** Connects to MCP servers with no runtime. Put `createGate` in front of the tools: they check nothing themselves. */
export async function connectMcp({ logger, onWarning, signal, ...options }: ConnectMcpOptions): Promise<McpConnection> {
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
