import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { SseError } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ErrorCode, McpError } from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '@tenon/core';

const UNSUPPORTED_PROTOCOL_VERSION = -32022;

/** A request that was not sent, or was turned away, for want of a usable sign-in. Its message is a clause. */
export class SignInNeeded extends UnauthorizedError {}

/** Whether an error is the server's own answer, in either SDK, and not a failure to get one. */
export function isRefusal(error: unknown): boolean {
  if (error instanceof McpError) return error.code !== ErrorCode.ConnectionClosed;
  return error instanceof Error && error.name === 'ProtocolError';
}

/** What went wrong, as a clause. */
export function explain(error: unknown): string {
  const message = messageOf(error).replace(/\.\s*$/, '');
  if (error instanceof SignInNeeded) return message;
  if (message.includes(String(UNSUPPORTED_PROTOCOL_VERSION))) {
    return 'it speaks only a newer protocol. Connect a Client of @modelcontextprotocol/client, and pass it as "client"';
  }
  const status = error instanceof StreamableHTTPError || error instanceof SseError ? error.code : undefined;
  if (status === 401 || error instanceof UnauthorizedError) {
    return 'it wants credentials that it was not given (HTTP 401). Sign in with `tenon mcp login`, or check its "headers"';
  }
  if (status && status > 0) return `it answered HTTP ${status} (${message.slice(0, 300)})`;
  // fetch says only "fetch failed", and keeps the reason in the cause.
  const cause = error instanceof TypeError && error.cause ? messageOf(error.cause) : '';
  return cause ? `${message} (${cause})` : message;
}
