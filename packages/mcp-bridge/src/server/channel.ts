import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ResultSchema } from '@modelcontextprotocol/sdk/types.js';
import type { JsonObject, ToolProgress } from '@tenon/core';
import { MAX_TIMER_MS } from '../config/fields.ts';
import type { McpClient } from '../options.ts';

/** The requests that the bridge makes, and what the newer SDK's client calls them. */
const METHODS = {
  'tools/list': 'listTools',
  'tools/call': 'callTool',
  'resources/list': 'listResources',
  'resources/templates/list': 'listResourceTemplates',
  'resources/read': 'readResource',
  'prompts/list': 'listPrompts',
  'prompts/get': 'getPrompt',
} as const;

export type Method = keyof typeof METHODS;

interface RequestOptions {
  signal: AbortSignal;
  onprogress?: (update: ToolProgress) => void;
}

/** Makes a request, and gives its result unchecked. Only the signal limits its time. */
export type Channel = (method: Method, params: JsonObject, options: RequestOptions) => Promise<unknown>;

type ModernClient = Record<(typeof METHODS)[Method], (params: object, options: object) => Promise<unknown>>;

/** Evens out the two SDKs. */
export function channelOf(client: McpClient): Channel {
  return (method, params, options) => {
    const untimed = { ...options, timeout: MAX_TIMER_MS };
    if ('getProtocolEra' in client) return (client as object as ModernClient)[METHODS[method]](params, untimed);
    // This SDK's own listTools() refuses a whole list for one odd tool, and callTool() a result for one odd block.
    return (client as Client).request({ method, params }, ResultSchema, untimed);
  };
}
