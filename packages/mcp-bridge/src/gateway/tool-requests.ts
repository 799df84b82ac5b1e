import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  CallToolResultSchema,
  ErrorCode,
  ListToolsRequestSchema,
  type Tool as McpTool,
} from '@modelcontextprotocol/sdk/types.js';
import type { Tool } from '@tenon/core';
import { type Definition, isContentName } from '../server/offer.ts';
import type { GuardedServers } from './guarded-servers.ts';

/** An error as the SDK sends it, without the prefix that its own class would put before the message twice. */
export const refusal = (code: number, message: string) => Object.assign(new Error(message), { code });

/** Answers `tools/list` and `tools/call`. Resources and prompts are served as such, and so not as tools. */
export function serveTools(server: Server, guarded: () => GuardedServers): void {
  const callable = async () =>
    (await guarded().gate.tools()).filter(({ origin }) => !isContentName(origin?.name ?? ''));

  server.setRequestHandler(ListToolsRequestSchema, async () => {
    const definitions = new Map((await guarded().offers()).map(({ tool, definition }) => [tool.name, definition]));
    const tools = (await callable()).map((tool) =>
      listed(tool, tool.origin && definitions.get(tool.name), guarded().passesWhole),
    );
    return { tools };
  });

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, exchange) => {
    if (!(await callable()).some(({ name }) => name === params.name)) {
      throw refusal(ErrorCode.InvalidParams, `There is no tool named ${JSON.stringify(params.name)}.`);
    }
    if (holdsRoundedInteger(params.arguments)) {
      const text = 'The call did not run: it has an integer beyond 2^53, which cannot be passed on exactly.';
      return { content: [{ type: 'text', text }], isError: true };
    }
    const { status, content, whole } = await guarded().pass(params.name, params.arguments ?? {}, exchange);
    return (
      CallToolResultSchema.safeParse(whole).data ?? {
        content: [{ type: 'text', text: content }],
        isError: status !== 'ok',
      }
    );
  });
}

/** The transport has parsed the request, so the gate cannot see the digits that were lost. */
function holdsRoundedInteger(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.values(value).some(holdsRoundedInteger);
  // From 1e21 on, numbers are written with an exponent, and are measures and not ids.
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < 1e21;
}

/** Only a trusted server's annotations are handed on, since a client may believe whatever the gate says. */
function listed(
  { name, description, parameters, annotations }: Tool,
  definition: Definition | undefined,
  isWhole: boolean,
) {
  return {
    name,
    title: definition?.title,
    description,
    inputSchema: { ...parameters, type: 'object' },
    outputSchema: isWhole && definition?.outputSchema?.type === 'object' ? definition.outputSchema : undefined,
    annotations:
      annotations && Object.fromEntries(Object.entries(annotations).map(([key, value]) => [`${key}Hint`, value])),
  } as McpTool;
}
