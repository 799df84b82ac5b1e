import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ResultSchema } from '@modelcontextprotocol/sdk/types.js';
import type { JsonObject, ToolProgress } from '@tenon/core';
import { MAX_TIMER_MS } from '../config/fields.ts';
import type { McpClient } from '../options.ts';

interface RequestOptions {
  signal: AbortSignal;
  onprogress?: (update: ToolProgress) => void;
}

/** The two requests that the bridge makes, with their results unchecked. Only the signal limits their time. */
export interface Channel {
  listTools(params: { cursor?: string }, options: RequestOptions): Promise<unknown>;
  callTool(params: { name: string; arguments: JsonObject }, options: RequestOptions): Promise<unknown>;
}

/** Evens out the two SDKs. */
export function channelOf(client: McpClient): Channel {
  const untimed = (options: RequestOptions) => ({ ...options, timeout: MAX_TIMER_MS });
  if ('getProtocolEra' in client) {
    const modern = client as Channel;
    return {
      listTools: (params, options) => modern.listTools(params, untimed(options)),
      callTool: (params, options) => modern.callTool(params, untimed(options)),
    };
  }
  // This SDK's own listTools() refuses a whole list for one odd tool, and callTool() a result for one odd block.
  const legacy = client as Client;
  return {
    listTools: (params, options) => legacy.request({ method: 'tools/list', params }, ResultSchema, untimed(options)),
    callTool: (params, options) => legacy.request({ method: 'tools/call', params }, ResultSchema, untimed(options)),
  };
}
