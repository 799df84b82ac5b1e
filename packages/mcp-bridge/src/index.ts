export type * from './content/types.ts';
export { createMcpGateway, type McpGateway } from './gateway/gateway.ts';
export type { McpListenOptions } from './gateway/http.ts';
export type { McpAgent, McpGatewayOptions } from './gateway/options.ts';
export { type ConnectMcpOptions, connectMcp, type McpConnection, mcp } from './mcp.ts';
export type * from './options.ts';
export * from './sign-in/sign-in.ts';
