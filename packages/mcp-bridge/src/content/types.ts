import type { Message } from '@tenon/core';

/** What a server says of a resource, a template or a prompt. All of it but `server` is the server's own text. */
export interface McpEntry {
  /** The server's key in the configuration. */
  server: string;
  name: string;
  title?: string | undefined;
  description?: string | undefined;
}

/** A document or other data that a server lists. */
export interface McpResource extends McpEntry {
  uri: string;
  mimeType?: string | undefined;
  /** In bytes. */
  size?: number | undefined;
}

/** A family of resources, whose addresses follow an RFC 6570 template such as `notes://{id}`. */
export interface McpResourceTemplate extends McpEntry {
  uriTemplate: string;
  mimeType?: string | undefined;
}

/** A resource as it was read. */
export interface McpResourceContent {
  /** For a model: the text, cut to `maxResultLength`, with a line that describes each binary part. */
  text: string;
  /** Every part, whole. */
  parts: ({ uri: string; mimeType?: string | undefined } & ({ text: string } | { bytes: Uint8Array }))[];
}

/** Messages that a server writes on request. */
export interface McpPrompt extends McpEntry {
  arguments: { name: string; description?: string | undefined; required: boolean }[];
}

/** Which server to ask, where the default is all. A server that fails is a warning, unless it was named. */
export interface McpListOptions {
  server?: string | undefined;
  signal?: AbortSignal | undefined;
}

/** The resources and prompts of connected servers. These calls are the program's own, and pass no gate. */
export interface McpContent {
  resources(options?: McpListOptions): Promise<McpResource[]>;
  resourceTemplates(options?: McpListOptions): Promise<McpResourceTemplate[]>;
  /** With `variables`, `uri` is a template, which they fill. */
  readResource(
    server: string,
    uri: string,
    options?: { variables?: Record<string, string | string[]> | undefined; signal?: AbortSignal | undefined },
  ): Promise<McpResourceContent>;
  prompts(options?: McpListOptions): Promise<McpPrompt[]>;
  /** The prompt as `user` and `assistant` messages, ready for a run. */
  getPrompt(
    server: string,
    name: string,
    options?: { arguments?: Record<string, string> | undefined; signal?: AbortSignal | undefined },
  ): Promise<Message[]>;
}
