import type { Host, Tool, Warning } from '@tenon/core';
import type { LoadedConfig } from './config/load.ts';
import { contentOffers } from './content/tools.ts';
import { namerOf, namesTool } from './names.ts';
import type { Offer } from './server/offer.ts';
import { type Listener, Server } from './server/server.ts';
import { callTool } from './server/tool-call.ts';

/** A server's offer, and the tool that stands for it before a gate. */
export interface Bridged extends Offer {
  server: Server;
  tool: Tool;
}

/** The servers of one configuration, as one source of tools. */
export class Bridge {
  readonly servers: readonly Server[];
  /** Reports a fault once. */
  readonly warn: Host['warn'];

  constructor(config: LoadedConfig, host: Pick<Host, 'logger' | 'warn'>, listener: Listener) {
    this.warn = withoutRepeats(host.warn);
    this.servers = config.servers.map(
      (settings) => new Server(settings, { logger: host.logger, warn: this.warn }, listener),
    );
  }

  /** Resolves when each server has listed its tools or failed. */
  async start(): Promise<void> {
    await Promise.all(this.servers.map((server) => server.start()));
  }

  /** What the servers offer now, less what the configuration leaves out. */
  async list(): Promise<Bridged[]> {
    const offers = (await Promise.all(this.servers.map((server) => this.#offersOf(server)))).flat();
    const originOf = ({ server, definition }: (typeof offers)[number]) => ({
      server: server.settings.key,
      name: definition.name,
    });
    const nameOf = namerOf(offers.map(originOf));
    return offers.map((offer) => {
      const { server, definition, run } = offer;
      const { trusted } = server.settings;
      const tool: Tool = {
        name: nameOf(originOf(offer)),
        description: definition.description,
        parameters: definition.inputSchema,
        origin: originOf(offer),
        instructions: server.instructions,
        annotations: trusted ? definition.annotations : undefined,
        needsApproval: !(trusted && definition.annotations.readOnly),
        execute: async (args, context) => (await run(args, context)).result,
      };
      return { ...offer, tool };
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.servers.map((server) => server.close()));
  }

  async #offersOf(server: Server): Promise<(Offer & { server: Server })[]> {
    const tools = await server.tools();
    if (!tools) return [];
    const own = tools.map(
      (tool): Offer => ({ definition: tool, run: (args, context) => callTool(server, tool, args, context) }),
    );
    const offers = [...own, ...contentOffers(server)];
    const { key, include, exclude } = server.settings;
    const fits = (pattern: string, { definition }: Offer) => namesTool(pattern, { server: key, name: definition.name });
    for (const pattern of [...(include ?? []), ...exclude]) {
      if (offers.some((offer) => fits(pattern, offer))) continue;
      const message = `The MCP server "${key}" has no tool that matches "${pattern}".`;
      this.warn({ code: 'mcp_unmatched_pattern', message });
    }
    return offers
      .filter((offer) => include?.some((pattern) => fits(pattern, offer)) ?? true)
      .filter((offer) => !exclude.some((pattern) => fits(pattern, offer)))
      .map((offer) => ({ ...offer, server }));
  }
}

/** Lists are read at every step and failed servers tried again, and each fault is worth one warning. */
export function withoutRepeats(warn: (warning: Warning) => void): (warning: Warning) => void {
  const given = new Set<string>();
  return (warning) => {
    if (given.has(warning.message)) return;
    if (warning.code !== 'mcp_server_lost') given.add(warning.message);
    warn(warning);
  };
}
