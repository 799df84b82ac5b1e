import {
  CONTRACT_VERSION,
  checkOptions,
  createHost,
  type Host,
  type HostOptions,
  type KnownOptions,
  type Plugin,
  TOOL_SOURCE,
  type ToolSource,
} from '@tenon/core';
import { Bridge } from './bridge.ts';
import { checkServers } from './config/fields.ts';
import { CONFIG_OPTIONS, loadConfig } from './config/load.ts';
import { contentOf } from './content/content.ts';
import type { McpContent } from './content/types.ts';
import type { McpOptions } from './options.ts';

/** Connected servers, outside any runtime. */
export interface McpConnection extends ToolSource, McpContent {
  /** Offers these servers' tools to a runtime, which does not end them. */
  readonly plugin: Plugin;
  /** Ends every connection and child process. */
  close(): Promise<void>;
}

/** The options of {@link mcp}, and where to report. `signal` cancels start-up. */
export type ConnectMcpOptions = McpOptions & Pick<HostOptions, 'logger' | 'onWarning' | 'signal'>;

const KNOWN: KnownOptions<McpOptions> = { ...CONFIG_OPTIONS, onElicit: 'function', onUserText: 'function' };

/**
 * Offers the tools of MCP servers to a runtime. A fault in the configuration fails start-up; a server that fails is a
 * warning, and costs only its own calls.
 */
export function mcp(options: McpOptions): Plugin {
  checkOptions('mcp()', options, KNOWN);
  checkServers(options.servers);
  return providing((host) => start(options, host));
}

/** Connects to MCP servers with no runtime. Put `createGate` in front of the tools: they check nothing themselves. */
export async function connectMcp(given: ConnectMcpOptions): Promise<McpConnection> {
  checkOptions('connectMcp()', given, { ...KNOWN, logger: true, onWarning: 'function', signal: 'object' });
  const { logger, onWarning, signal, ...options } = given;
  signal?.throwIfAborted();
  const host = createHost({ plugins: [mcp(options)], logger, onWarning });
  signal?.addEventListener('abort', host.dispose);
  try {
    const source = (await host.get(TOOL_SOURCE)) as ToolSource & McpContent;
    signal?.throwIfAborted();
    return { ...source, plugin: providing(async () => source), close: host.dispose };
  } catch (error) {
    await host.dispose();
    throw error;
  } finally {
    signal?.removeEventListener('abort', host.dispose);
  }
}

function providing(make: (host: Host) => Promise<ToolSource>): Plugin {
  return { name: 'mcp', contract: CONTRACT_VERSION, setup: (host) => host.provide(TOOL_SOURCE, () => make(host)) };
}

async function start(options: McpOptions, host: Host): Promise<ToolSource & McpContent> {
  const config = await loadConfig(options, host.warn);
  host.signal.throwIfAborted();
  const bridge = new Bridge(config, host, options);
  host.onDispose(() => bridge.close());
  await bridge.start();
  const list = async () => (await bridge.list()).map(({ tool }) => tool);
  const states = () => bridge.servers.map(({ state }) => state);
  return { list, states, servers: config.keys, ...contentOf(bridge.servers, bridge.warn) };
}
