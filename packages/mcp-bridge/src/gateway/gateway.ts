import { realpath } from 'node:fs/promises';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { createHost, TenonError, TOOL_HOOKS } from '@tenon/core';
import { withoutRepeats } from '../bridge.ts';
import { type LoadedConfig, loadConfig } from '../config/load.ts';
import type { McpTransport } from '../options.ts';
import { type ClientSession, serveClient } from './client-session.ts';
import { listenForClients, type McpListenOptions } from './http.ts';
import { checkGatewayOptions, type McpGatewayOptions } from './options.ts';

/** The configs of the gateways above this process, a path on each line. */
const ABOVE = 'TENON_MCP_GATEWAYS';

/** The gate as an MCP server in front of others. Each client gets its own servers and its own approvals. */
export interface McpGateway {
  /** Serves one client, by default on stdin and stdout. Resolves when it has gone. */
  serve(transport?: McpTransport): Promise<void>;
  /** Serves clients over Streamable HTTP. Resolves to the address. */
  listen(options?: McpListenOptions): Promise<string>;
  /** Ends every session and its servers. An agent's runtime is left to its owner. */
  close(): Promise<void>;
}

/** Gives any MCP client Tenon's validation, rules and audit. What no rule decides is asked by elicitation. */
export async function createMcpGateway(options: McpGatewayOptions): Promise<McpGateway> {
  checkGatewayOptions(options);
  const { plugins = [], logger, onWarning, agent } = options;
  const host = createHost({ plugins, logger, onWarning: onWarning && withoutRepeats(onWarning) });
  const sessions = new Set<ClientSession>();
  const listeners: { close(): void }[] = [];
  try {
    const isAgentOnly = agent && options.config === undefined && !options.servers;
    const config = await loadConfig(isAgentOnly ? { servers: {} } : options, host.warn);
    if (options.prefix === false && config.servers.length > 1) {
      throw new TenonError('invalid_config', 'With several servers, names need their prefix, or they could collide.');
    }
    if (typeof options.config === 'string') refuseLoop(await realpath(options.config), config);
    const setup = { config, options, hooks: await host.all(TOOL_HOOKS), host };

    const open = async (transport: Transport) => {
      if (host.signal.aborted) throw new TenonError('disposed', 'The gateway is closed.');
      const session = await serveClient(transport, setup);
      sessions.add(session);
      void session.closed.then(() => sessions.delete(session));
      return session;
    };
    return {
      async serve(transport) {
        const session = await open((transport as Transport | undefined) ?? new StdioServerTransport());
        if (!transport) process.stdin.once('end', session.close);
        await session.closed;
      },
      async listen(where) {
        const listener = await listenForClients(open, where);
        listeners.push(listener);
        return listener.url;
      },
      async close() {
        for (const listener of listeners) listener.close();
        await Promise.all([...sessions].map((session) => session.close()));
        await host.dispose();
      },
    };
  } catch (error) {
    await host.dispose();
    throw error;
  }
}

/** A client's config in which the gateway is one of the servers, given to the gateway, would start it without end. */
function refuseLoop(path: string, config: LoadedConfig): void {
  const above = process.env[ABOVE]?.split('\n') ?? [];
  if (above.includes(path)) {
    throw new TenonError('invalid_config', `The MCP config ${path} lists the gateway that it is given to.`, {
      remedy: "Keep the servers behind the gate in a file apart from the client's.",
    });
  }
  for (const { endpoint } of config.servers) {
    if (endpoint.kind === 'stdio') endpoint.env[ABOVE] = [...above, path].join('\n');
  }
}
