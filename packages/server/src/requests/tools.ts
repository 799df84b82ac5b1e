import type { ChatRequest, ToolDefinition } from '@tenon/core';
import { z } from 'zod';
import { ApiError } from '../http/errors.ts';
import { otherType } from './content.ts';
import { anyObject } from './read-body.ts';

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

/** A tool of the type `function`, with these fields beside its type. */
export function functionTool<Fields extends z.ZodRawShape>(fields: Fields) {
  return functionTyped(fields, 'This server runs no tools: offer a tool of the type "function", and run it yourself');
}

/** A `tool_choice`, which names a function in these fields. */
export function toolChoice<Fields extends z.ZodRawShape>(fields: Fields) {
  const named = functionTyped(fields, 'Name one function, or offer only the tools that may be called');
  return z.union(
    [z.enum(['none', 'auto', 'required']), named],
    'expected "none", "auto", "required" or a function to call',
  );
}

/** As in vLLM, the type may be left out. */
function functionTyped<Fields extends z.ZodRawShape>(fields: Fields, remedy: string) {
  const type = z.literal('function').optional();
  return z.discriminatedUnion('type', [z.object({ type, ...fields })], otherType(remedy));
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
