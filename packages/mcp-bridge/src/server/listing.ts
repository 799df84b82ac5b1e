import { isObject, type SchemaObject, type ToolAnnotations } from '@tenon/core';
import { MAX_MESSAGE_BYTES } from '../transport/pace.ts';
import type { Channel } from './channel.ts';

const MAX_PAGES = 1000;

/** A tool as its server describes it. */
export interface ListedTool {
  name: string;
  description: string | undefined;
  inputSchema: SchemaObject;
  outputSchema: SchemaObject | undefined;
  annotations: ToolAnnotations;
  /** Equal for equal definitions. */
  fingerprint: string;
}

/** Walks every page. What cannot be used is reported and left out, and the rest is kept. */
export async function listTools(
  channel: Channel,
  signal: AbortSignal,
  report: (problem: string) => void,
): Promise<Map<string, ListedTool>> {
  const tools = new Map<string, ListedTool>();
  const cursors = new Set<string>();
  let size = 0;
  for (let params = {}; ; ) {
    // The SDK never takes its listener off a signal, so each page gets its own.
    const page = await channel.listTools(params, { signal: AbortSignal.any([signal]) });
    if (!isObject(page) || !Array.isArray(page.tools)) throw new Error('its answer to tools/list holds no list');
    for (const entry of page.tools) {
      const tool = readTool(entry);
      if (typeof tool === 'string') report(tool);
      else if (tool && !tools.has(tool.name)) {
        tools.set(tool.name, tool);
        size += tool.fingerprint.length;
      }
    }
    const cursor = page.nextCursor;
    if (typeof cursor !== 'string') return tools;
    if (cursors.has(cursor) || cursors.add(cursor).size >= MAX_PAGES || size > MAX_MESSAGE_BYTES) {
      report(`has a list of tools that does not end, so only the first ${tools.size} are used`);
      return tools;
    }
    params = { cursor };
  }
}

/** Gives the tool, or what is wrong with it, or nothing for one that can only be run as a task. */
function readTool(entry: unknown): ListedTool | string | undefined {
  if (!isObject(entry) || typeof entry.name !== 'string' || !entry.name) return 'lists a tool with no name';
  if (isObject(entry.execution) && entry.execution.taskSupport === 'required') return undefined;
  const unusable = `has a tool "${entry.name.slice(0, 128)}" that is left out, because its schema is`;
  const inputSchema = entry.inputSchema ?? { type: 'object' };
  if (!isObject(inputSchema) || (inputSchema.type ?? 'object') !== 'object') return `${unusable} not that of an object`;
  const hints = isObject(entry.annotations) ? entry.annotations : {};
  const readOnly = hints.readOnlyHint === true;
  const tool = {
    name: entry.name,
    description: typeof entry.description === 'string' ? entry.description : undefined,
    inputSchema,
    outputSchema: isObject(entry.outputSchema) ? entry.outputSchema : undefined,
    annotations: {
      readOnly,
      destructive: !readOnly && hints.destructiveHint !== false,
      idempotent: readOnly || hints.idempotentHint === true,
      openWorld: hints.openWorldHint !== false,
    },
  };
  try {
    return { ...tool, fingerprint: JSON.stringify(tool) };
  } catch {
    return `${unusable} nested too deeply`;
  }
}
