import type { ChatRequest, ToolChoice, ToolDefinition } from '@tenon/core';
import { z } from 'zod';
import { ApiError, malformed } from '../http/errors.ts';
import { otherType } from './content.ts';
import { anyObject, listOf } from './read-body.ts';

export const functionFields = {
  name: z.string(),
  description: z.string().nullish(),
  parameters: anyObject.nullish(),
  strict: z.boolean().nullish(),
};

export function toolOf(tool: z.output<z.ZodObject<typeof functionFields>>): ToolDefinition {
  return {
    name: tool.name,
    description: tool.description ?? undefined,
    parameters: tool.parameters ?? undefined,
    strict: tool.strict ?? undefined,
  };
}

/** As in vLLM, the type may be left out. */
const functionType = z.literal('function').optional();

/** A tool of the type `function`, with these fields beside its type. */
export function functionTool<Fields extends z.ZodRawShape>(fields: Fields) {
  return z.discriminatedUnion(
    'type',
    [z.object({ type: functionType, ...fields })],
    otherType('This server runs no tools: offer a tool of the type "function", and run it yourself'),
  );
}

/** The fields of a choice among several tools, each of which is named in `naming`. */
export function allowedFields<Naming extends z.ZodRawShape>(naming: Naming) {
  return { mode: z.enum(['auto', 'required']), tools: listOf(functionTool(naming)) };
}

/** A `tool_choice`, which names one function in `naming`, or allows several in `allowing`. */
export function toolChoice<Naming extends z.ZodRawShape, Allowing extends z.ZodRawShape>(
  naming: Naming,
  allowing: Allowing,
) {
  const chosen = z.discriminatedUnion(
    'type',
    [z.object({ type: functionType, ...naming }), z.object({ type: z.literal('allowed_tools'), ...allowing })],
    otherType('Use "function" or "allowed_tools"'),
  );
  return z.union(
    [z.enum(['none', 'auto', 'required']), chosen],
    'expected "none", "auto", "required" or a function to call',
  );
}

/** A `tool_choice` of either API. */
export type Choice = ToolChoice | { mode: 'auto' | 'required'; tools: readonly { name: string }[] };

/** The tools that the runtime is given. */
export interface Offer extends Pick<ChatRequest, 'tools' | 'toolChoice'> {
  /** The index of each in the body, where some were left out. */
  places?: readonly number[];
}

/** Tools that the choice does not allow are left out. */
export function readOffer(given: readonly ToolDefinition[], choice: Choice | undefined): Offer {
  if (typeof choice !== 'object' || !('mode' in choice)) {
    return { tools: given.length > 0 ? given : undefined, toolChoice: choice };
  }
  const known = new Set(given.map(({ name }) => name));
  const stranger = choice.tools.find(({ name }) => !known.has(name));
  if (stranger) {
    const name = JSON.stringify(stranger.name.slice(0, 128));
    throw malformed(`\`tool_choice\` allows ${name}, which is not among the tools.`, 'tool_choice');
  }
  const allowed = new Set(choice.tools.map(({ name }) => name));
  return {
    tools: given.filter(({ name }) => allowed.has(name)),
    toolChoice: choice.mode,
    places: given.flatMap(({ name }, index) => (allowed.has(name) ? [index] : [])),
  };
}

/** The arguments of a past call. Clients send nothing, or an empty string, for a call that had none. */
export const pastArguments = z
  .union([z.string(), anyObject], 'expected the text of a JSON object')
  .nullish()
  .transform((value) => (typeof value === 'string' ? value || '{}' : JSON.stringify(value ?? {})));

export function refuseAutoToolChoice({ tools, toolChoice = 'auto' }: ChatRequest): void {
  if (!tools?.length || toolChoice !== 'auto') return;
  throw new ApiError(
    400,
    '"auto" tool choice, which is the default with tools, is off: the server was started with ' +
      '--no-enable-auto-tool-choice. Set `tool_choice` to "required" or to a function, or start it without that flag.',
    'tool_choice',
  );
}
