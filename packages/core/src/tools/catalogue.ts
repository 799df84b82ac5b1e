import { createHash } from 'node:crypto';
import { checkDefinition, MAX_NESTING } from '../chat/check-request.ts';
import type { JsonObject, ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { messageOf, TenonError, type Warning } from '../errors.ts';
import { canonicalJson, isObject, nestsDeeperThan } from '../json.ts';
import { lossInParsing } from '../json-text.ts';
import type { Validators } from '../schema/validators.ts';
import { checkTool } from './checks.ts';

/** The tools that can be offered. A server's bad tool is left out with a warning; the user's own is an error. */
export function usableTools(tools: readonly Tool[], validators: Validators, warn: (warning: Warning) => void): Tool[] {
  const usable = new Map<string, Tool>();
  for (const tool of tools) {
    try {
      checkDefinition(tool, 'tool');
      checkTool(tool);
      if (typeof tool.execute !== 'function') throw new Error('It has no execute function.');
      if (usable.has(tool.name)) throw new Error('Another tool has the same name.');
      validators.for(tool.parameters ?? {});
      usable.set(tool.name, tool);
    } catch (cause) {
      const message = `The tool ${JSON.stringify(tool.name)} cannot be used. ${messageOf(cause)}`;
      if (!tool.origin) throw new TenonError('invalid_config', message, { cause });
      warn({ code: 'tool_left_out', message });
    }
  }
  return [...usable.values()];
}

/** The arguments as a value, or what is wrong with their text. */
export function readArguments(text: string): { args: JsonObject } | { fault: string } {
  try {
    const args: unknown = JSON.parse(text.trim() || '{}');
    if (!isObject(args)) return { fault: 'they must be a JSON object' };
    if (nestsDeeperThan(args, MAX_NESTING)) return { fault: `they nest more than ${MAX_NESTING} levels deep` };
    const loss = lossInParsing(text);
    return loss ? { fault: loss } : { args: args as JsonObject };
  } catch (error) {
    return { fault: `they are not valid JSON (${messageOf(error)})` };
  }
}

/** What is wrong with arguments for this tool, if anything. */
export async function faultIn(args: JsonObject, tool: Tool, validators: Validators): Promise<string | undefined> {
  try {
    return validators.for(tool.parameters ?? {})(args) ?? (await tool.validate?.(structuredClone(args)));
  } catch (error) {
    return messageOf(error);
  }
}

/** Stored states hold these digests, so what goes into them is part of the format. */
export function digestOf(value: unknown): string {
  return createHash('sha256').update(canonicalJson(value)).digest('hex');
}

/** Changes whenever what a person was shown of the tool does. */
export function definitionDigest({ name, description, parameters, origin }: Tool): string {
  return digestOf({ name, description, parameters, origin });
}

/** The same for calls that differ only in id, spacing or key order. */
export function callSignature({ name, arguments: text }: ToolCall): string {
  const read = readArguments(text);
  return digestOf([name, 'args' in read ? read.args : text]);
}
