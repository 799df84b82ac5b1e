import { createHash } from 'node:crypto';
import type { JsonObject, ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { canonicalJson } from '../json.ts';
import { subschemasOf } from '../schema/references.ts';
import { readArguments } from './arguments.ts';

/** Stored states hold these digests, so what goes into them is part of the format. */
export function digestOf(value: unknown): string {
  return createHash('sha256').update(canonicalJson(value)).digest('hex');
}

/** A name that stays the same whatever label the tool is given. */
export const steadyName = ({ name, origin }: Pick<Tool, 'name' | 'origin'>) =>
  origin ? `${origin.server}__${origin.name}` : name;

/**
 * Changes whenever the tool's identity does, or what a person was shown of it. The defaults of a tool that parses its
 * arguments are left out: they are shown in each call, and one such as a new id differs in every process.
 */
export function definitionDigest(tool: Tool): string {
  const { description, origin } = tool;
  const parameters = tool.parameters && JSON.parse(JSON.stringify(tool.parameters));
  if (tool.parse && parameters) for (const part of subschemasOf(parameters)) Reflect.deleteProperty(part, 'default');
  return digestOf({ name: steadyName(tool), description, parameters, origin });
}

/** The digests that stand for a tool as it is now. One from a state of format 1 holds the label and the defaults. */
export function digestsFor(tool: Tool, label: string): string[] {
  const { name, description, parameters, origin } = tool;
  return [definitionDigest(tool), digestOf({ name: origin ? label : name, description, parameters, origin })];
}

/** The same for calls that differ only in id, spacing or key order. */
export function callSignature({ name, arguments: text }: ToolCall): string {
  const read = readArguments(text);
  return digestOf([name, 'args' in read ? read.args : text]);
}

/** The same for calls of one tool with equal arguments, under any label. */
export const effectSignature = (tool: Tool, args: JsonObject) => digestOf([steadyName(tool), args]);
