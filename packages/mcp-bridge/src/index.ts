export type * from './content/types.ts';
export { type ConnectMcpOptions, connectMcp, type McpConnection, mcp } from './mcp.ts';
export type * from './options.ts';
export * from './sign-in/sign-in.ts';
