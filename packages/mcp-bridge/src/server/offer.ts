import type { JsonObject, SchemaObject, ToolAnnotations, ToolContext, ToolResult } from '@tenon/core';

/** A tool under its server's name for it. */
export interface Definition {
  name: string;
  title?: string | undefined;
  description: string | undefined;
  inputSchema: SchemaObject;
  outputSchema?: SchemaObject | undefined;
  annotations: ToolAnnotations;
}

/** How a call ended. */
export interface Called {
  /** For a model. */
  result: ToolResult;
  /** The server's answer as it came, if there was one and nothing was found wrong with it. */
  whole?: unknown;
}

/** Something that a server can be asked to do. Every failure is a result, and only cancelling rejects. */
export interface Offer {
  definition: Definition;
  run(args: JsonObject, context: ToolContext): Promise<Called>;
}

/** Whether a name is that of one of the bridge's own tools for resources and prompts, or could pass for one. */
export function isContentName(name: string): boolean {
  return /^(?:resources|prompts)\//.test(name);
}
