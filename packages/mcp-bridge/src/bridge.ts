import type { Host, Tool, ToolSource, Warning } from '@tenon/core';
import { loadConfig } from './config/load.ts';
import { namerOf, namesTool } from './names.ts';
import type { McpOptions } from './options.ts';
import type { ListedTool } from './server/listing.ts';
import { Server } from './server/server.ts';

/** Starts every server, and resolves when each has listed its tools or failed. The host's disposal ends them. */
export async function startBridge(options: McpOptions, host: Host): Promise<ToolSource> {
  const warn = withoutRepeats(host.warn);
  const config = await loadConfig(options, warn);
  const servers = config.servers.map((settings) => new Server(settings, { logger: host.logger, warn }, options));
  host.signal.throwIfAborted();
  host.onDispose(async () => void (await Promise.all(servers.map((server) => server.close()))));
  await Promise.all(servers.map((server) => server.start()));

  async function list(): Promise<Tool[]> {
    const lists = await Promise.all(servers.map(async (server) => offered(server, await server.tools(), warn)));
    const nameOf = namerOf(lists.flat().map(({ origin }) => origin));
    return lists.flat().map(({ server, tool, origin }) => ({
      name: nameOf(origin),
      description: tool.description,
      parameters: tool.inputSchema,
      origin,
      instructions: server.instructions,
      annotations: server.settings.trusted ? tool.annotations : undefined,
      needsApproval: !(server.settings.trusted && tool.annotations.readOnly),
      execute: (args, context) => server.call(tool, args, context),
    }));
  }
  return { list, servers: config.keys };
}

function offered(server: Server, tools: ListedTool[] | undefined, warn: (warning: Warning) => void) {
  if (!tools) return [];
  const { key, include, exclude } = server.settings;
  const fits = (pattern: string, { name }: ListedTool) => namesTool(pattern, { server: key, name });
  for (const pattern of [...(include ?? []), ...exclude]) {
    if (tools.some((tool) => fits(pattern, tool))) continue;
    warn({ code: 'mcp_unmatched_pattern', message: `The MCP server "${key}" has no tool that matches "${pattern}".` });
  }
  return tools
    .filter((tool) => include?.some((pattern) => fits(pattern, tool)) ?? true)
    .filter((tool) => !exclude.some((pattern) => fits(pattern, tool)))
    .map((tool) => ({ server, tool, origin: { server: key, name: tool.name } }));
}

/** Lists are read at every step and failed servers tried again, and each fault is worth one warning. */
function withoutRepeats(warn: (warning: Warning) => void): (warning: Warning) => void {
  const given = new Set<string>();
  return (warning) => {
    if (given.has(warning.message)) return;
    if (warning.code !== 'mcp_server_lost') given.add(warning.message);
    warn(warning);
  };
}
