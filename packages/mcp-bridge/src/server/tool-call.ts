import { UrlElicitationRequiredError } from '@modelcontextprotocol/sdk/types.js';
import type { JsonObject, ToolContext, ToolResult } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { shorten } from './blocks.ts';
import { explain } from './failure.ts';
import type { ListedTool } from './listing.ts';
import type { Called } from './offer.ts';
import { readResult, userText } from './result.ts';
import type { Failure, Server } from './server.ts';

/** Calls a server's tool. Every failure is a result for the model, which says whether the tool may have run. */
export async function callTool(
  server: Server,
  tool: ListedTool,
  args: JsonObject,
  context: ToolContext,
): Promise<Called> {
  const sent = await server.send('tools/call', { name: tool.name, arguments: args }, context, tool);
  if ('fate' in sent) return { result: await failed(server, sent, context.signal) };
  const { key, maxResultLength } = server.settings;
  const { answer } = sent;
  try {
    const text = shorten(userText(answer), maxResultLength);
    if (text) server.listener.onUserText?.({ server: key, tool: tool.name, text });
  } catch (error) {
    server.warn('mcp_user_text_failed', `sent text for the user that could not be shown: ${explain(error)}`);
  }
  try {
    const result = readResult(answer, tool.outputSchema, maxResultLength);
    const isSound = isObject(answer) && result.isError === (answer.isError === true);
    return isSound ? { result, whole: answer } : { result };
  } catch (error) {
    return { result: await failed(server, { fate: 'unknown', reason: explain(error) }, context.signal) };
  }
}

async function failed(server: Server, { fate, reason, cause }: Failure, signal: AbortSignal): Promise<ToolResult> {
  const { key } = server.settings;
  const error = (content: string) => ({ content, isError: true });
  const notRun = (why: string) => error(`The call was not run, because of the MCP server "${key}": ${why}.`);
  if (cause instanceof UrlElicitationRequiredError) {
    for (const page of cause.elicitations) {
      const { action } = await server.calls.elicit({ ...page, mode: 'url' }, signal);
      if (action !== 'accept') return notRun('it needs the user to visit a web page, which was not done');
    }
    return error('The call was not run. The user has now visited a page that it needed, so call it again.');
  }
  if (fate !== 'unknown') return fate === 'refused' ? error(reason) : notRun(reason);
  const advice = 'The call may have run. Check its effect before repeating it.';
  return { ...error(`The MCP server "${key}" gave no result: ${reason}. ${advice}`), outcomeUnknown: true };
}
