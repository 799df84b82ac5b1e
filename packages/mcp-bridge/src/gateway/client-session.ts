import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  ErrorCode,
  InitializeRequestSchema,
  LATEST_PROTOCOL_VERSION,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/sdk/types.js';
import { ruleNamesTool } from '@tenon/core/internal';
import type { Changing } from '../server/connection.ts';
import { serveContent } from './content-requests.ts';
import { GuardedServers, type Setup } from './guarded-servers.ts';
import { refusal, serveTools } from './tool-requests.ts';

const serverInfo = { name: 'tenon', version: '0.1.0' };
const capabilities = { tools: { listChanged: true }, resources: { listChanged: true }, prompts: { listChanged: true } };

/** One client's session. */
export interface ClientSession {
  /** Resolves when the client has gone, and its servers have ended. */
  closed: Promise<void>;
  close(): Promise<void>;
}

/** Serves a client. Its servers start when it has introduced itself, since they are told whether it takes questions. */
export async function serveClient(transport: Transport, setup: Setup): Promise<ClientSession> {
  const server = new Server(serverInfo, { capabilities });
  const log = (error: unknown) => setup.host.logger.debug({ err: error }, 'client connection');
  let guarded: GuardedServers | undefined;
  let isReady = false;
  const started = () => {
    if (guarded) return guarded;
    throw refusal(ErrorCode.InvalidRequest, 'The first request must be "initialize".');
  };
  const announce = (list: Changing) => {
    if (isReady) server.notification({ method: `notifications/${list}/list_changed` }).catch(log);
  };

  server.setRequestHandler(InitializeRequestSchema, async ({ params }) => {
    if (guarded) throw refusal(ErrorCode.InvalidRequest, 'The session has started already.');
    guarded = new GuardedServers(setup, params.capabilities, announce);
    await guarded.bridge.start();
    await warnOfIdleRules(guarded, setup);
    const isKnown = SUPPORTED_PROTOCOL_VERSIONS.includes(params.protocolVersion);
    const instructions = guarded.bridge.servers.flatMap((each) => each.instructions ?? []).join('\n\n');
    return {
      protocolVersion: isKnown ? params.protocolVersion : LATEST_PROTOCOL_VERSION,
      capabilities,
      serverInfo,
      ...(instructions && { instructions }),
    };
  });
  serveTools(server, started);
  serveContent(server, started, setup.options.prefix !== false);
  server.oninitialized = () => {
    isReady = true;
  };
  server.onerror = log;
  const closed = new Promise<void>((resolve) => {
    server.onclose = () => resolve(guarded?.bridge.close());
  });
  await server.connect(transport);
  return { closed, close: () => server.close().then(() => closed) };
}

/** A misspelt denial would protect nothing. */
async function warnOfIdleRules({ gate }: GuardedServers, { options, host }: Setup): Promise<void> {
  const tools = await gate.tools();
  for (const rule of options.rules ?? []) {
    const named = [rule.server, rule.tool].filter(Boolean).join('__');
    if (!named || tools.some((tool) => ruleNamesTool(rule, tool, { tools }))) continue;
    host.warn({ code: 'rule_unmatched', message: `The ${rule.action} rule for "${named}" matches no tool.` });
  }
}
