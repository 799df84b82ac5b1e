import type { SchemaObject } from '@tenon/core';

/** A transport of either MCP SDK, such as `InMemoryTransport`. */
export interface McpTransport {
  start(): Promise<void>;
  send(message: never): Promise<void>;
  close(): Promise<void>;
}

/** A connected client of either MCP SDK: `@modelcontextprotocol/sdk` or `@modelcontextprotocol/client`. */
export interface McpClient {
  listTools(): Promise<unknown>;
  callTool(params: never): Promise<unknown>;
  getServerCapabilities?(): object | undefined;
  getInstructions?(): string | undefined;
}

/** The SDK's `OAuthClientProvider`, which also decides where credentials are kept. */
export interface McpAuthProvider {
  tokens(): unknown;
}

/** What a sign-in needs where the server's own description is not enough. */
export interface McpOAuthConfig {
  /** For an issuer at which clients cannot register themselves. */
  clientId?: string | undefined;
  clientSecret?: string | undefined;
  /** A Client ID Metadata Document that you host, for issuers that take one in place of a registration. */
  clientMetadataUrl?: string | undefined;
  /** Scopes, with spaces between. The default is what the server asks for. */
  scope?: string | undefined;
  /** The browser comes back to `http://127.0.0.1:PORT/callback`. The default is any free port. */
  callbackPort?: number | undefined;
}

/** One server, as a configuration file describes it. */
export interface McpServerConfig {
  /** The default is `stdio` with a `command`. With a `url` it is Streamable HTTP, falling back to SSE. */
  type?: 'stdio' | 'http' | 'sse' | undefined;
  command?: string | undefined;
  args?: readonly string[] | undefined;
  /** Laid over the few variables that a child inherits. `null` removes one. */
  env?: Readonly<Record<string, string | number | boolean | null>> | undefined;
  envFile?: string | undefined;
  cwd?: string | undefined;
  url?: string | undefined;
  headers?: Readonly<Record<string, string>> | undefined;
  oauth?: McpOAuthConfig | undefined;
  disabled?: boolean | undefined;
  /** Believes the server: its read-only tools run without a question, and its instructions reach the model. */
  trusted?: boolean | undefined;
  /** The only tools to offer, by the server's own name or the prefixed one. `*` and `?` are wildcards. */
  include?: readonly string[] | undefined;
  /** Tools never to offer. It wins over `include`. */
  exclude?: readonly string[] | undefined;
  /** The time allowed for starting and listing tools. The default is 30 seconds. */
  startTimeoutMs?: number | undefined;
  /** How long a call may go without a result or progress. The default is 60 seconds. */
  timeoutMs?: number | undefined;
  /** How long a call may take in all, whatever its progress. The default is 10 minutes, or `timeoutMs` if longer. */
  maxCallMs?: number | undefined;
  /** The most characters of a result that the model is given. The default is 20,000. */
  maxResultLength?: number | undefined;
}

/** One server, with what only code can give. */
export interface McpServerOptions extends McpServerConfig {
  authProvider?: McpAuthProvider | undefined;
  /**
   * For a sign-in in a browser, over Streamable HTTP. Called once `authProvider` has sent the person to the page, it
   * resolves to the code that comes back. The wait counts against `startTimeoutMs`, or in a call against `timeoutMs`.
   */
  authorizationCode?: (() => string | Promise<string>) | undefined;
  /** In place of `command` or `url`. Given a function, the bridge can reconnect. */
  transport?: McpTransport | (() => McpTransport | Promise<McpTransport>) | undefined;
  /** In place of `command` or `url`. Its owner closes it, reconnects it and answers its elicitations. */
  client?: McpClient | undefined;
}

/** A value that a VS Code configuration leaves to the user, as `${input:id}`. */
export interface McpInput {
  id: string;
  description?: string | undefined;
  password?: boolean | undefined;
  default?: string | undefined;
}

/** The content of a configuration file. Variables in it are expanded. */
export interface McpConfig {
  mcpServers?: Readonly<Record<string, McpServerConfig>> | undefined;
  servers?: Readonly<Record<string, McpServerConfig>> | undefined;
  inputs?: readonly McpInput[] | undefined;
}

/** A server's question to the person. All of it but `server` is the server's own text. */
export type Elicitation = { server: string; message: string } & (
  | { mode: 'form'; schema: SchemaObject }
  /** Show the whole URL, and neither fetch nor open it without consent. */
  | { mode: 'url'; url: string }
);

/** The person's answer. Fields left out of `content` take the form's defaults. */
export type ElicitationAnswer =
  | { action: 'accept'; content?: Record<string, string | number | boolean | string[]> | undefined }
  | { action: 'decline' | 'cancel' };

/** Which servers to use. */
export interface McpConfigOptions {
  /** The path of a Claude Desktop, Cursor or VS Code configuration, or its content. */
  config?: string | McpConfig | undefined;
  /** More servers, and settings laid over those of `config` with the same key. Taken as written, with no expansion. */
  servers?: Readonly<Record<string, McpServerOptions>> | undefined;
  /** The folder of saved sign-ins, or `false` to use none. The default is `tenon/mcp-sign-ins` in `XDG_STATE_HOME`. */
  signIns?: string | false | undefined;
  /** Answers `${input:id}` where the variable `TENON_INPUT_<ID>` is not set. */
  onInput?: ((input: McpInput) => string | undefined | Promise<string | undefined>) | undefined;
}

/** Which servers to use, and who answers their questions. */
export interface McpOptions extends McpConfigOptions {
  /** Without it, servers are told that nobody can be asked. Timeouts stand still meanwhile. Throwing cancels. */
  onElicit?:
    | ((request: Elicitation, signal: AbortSignal) => ElicitationAnswer | Promise<ElicitationAnswer>)
    | undefined;
  /** Hears the part of a result that a server meant only for the person, and that the model is not given. */
  onUserText?: ((notice: { server: string; tool: string; text: string }) => void) | undefined;
}
