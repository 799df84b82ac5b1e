import { isObject } from '@tenon/core/internal';
import type { Channel } from './channel.ts';
import { type Definition, isContentName } from './offer.ts';
import { entriesOf } from './pages.ts';

/** A tool as its server describes it. */
export interface ListedTool extends Definition {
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
  for await (const entry of entriesOf('tools', channel, signal, report)) {
    const tool = readTool(entry);
    if (typeof tool === 'string') report(tool);
    else if (tool && !tools.has(tool.name)) tools.set(tool.name, tool);
  }
  return tools;
}

/** Gives the tool, or what is wrong with it, or nothing for one that can only be run as a task. */
function readTool(entry: unknown): ListedTool | string | undefined {
  if (!isObject(entry) || typeof entry.name !== 'string' || !entry.name) return 'lists a tool with no name';
  if (isObject(entry.execution) && entry.execution.taskSupport === 'required') return undefined;
  const unusable = `has a tool "${entry.name.slice(0, 128)}" that is left out, because its`;
  if (isContentName(entry.name)) return `${unusable} name is of the kind that rules know resources and prompts by`;
  const inputSchema = entry.inputSchema ?? { type: 'object' };
  if (!isObject(inputSchema) || (inputSchema.type ?? 'object') !== 'object')
    return `${unusable} schema is not that of an object`;
  const hints = isObject(entry.annotations) ? entry.annotations : {};
  const readOnly = hints.readOnlyHint === true;
  const tool = {
    name: entry.name,
    title: [entry.title, hints.title].find((title) => typeof title === 'string'),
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
    return `${unusable} schema is nested too deeply`;
  }
}
