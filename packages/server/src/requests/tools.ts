import type { ChatRequest } from '@tenon/core';
import { z } from 'zod';
import { ApiError } from '../http/errors.ts';
import type { Warnings } from '../warnings.ts';
import { anyObject, type Other, otherType, quote } from './read-body.ts';
import type { ClientTool } from './toolset.ts';

export const functionFields = {
  name: z.string(),
  description: z.string().nullish(),
  parameters: anyObject.nullish(),
  strict: z.boolean().nullish(),
};

export function functionTool(tool: z.output<z.ZodObject<typeof functionFields>>, param: string): ClientTool {
  const definition = {
    description: tool.description ?? undefined,
    parameters: tool.parameters ?? undefined,
    strict: tool.strict ?? undefined,
  };
  return { kind: 'function', name: tool.name, definition, param };
}

/** What the input of a custom tool must fit. With no definition, it is any text. */
export const inputGrammar = z.object({ syntax: z.string().nullish(), definition: z.string().nullish() }).nullish();

/** A tool that takes free text becomes a function of one string. A regular expression for it is a guarantee. */
export function customTool(
  { name, description }: { name: string; description?: string | null | undefined },
  grammar: z.output<typeof inputGrammar>,
  param: string,
  warnings: Warnings,
): ClientTool {
  const [regex, shown] = grammar?.syntax === 'regex' ? [grammar.definition] : [undefined, grammar?.definition];
  if (shown) {
    warnings.add('unenforced_grammar', `The grammar of the tool ${quote(name)} is shown to the model, not enforced.`);
  }
  const input = {
    type: 'string',
    description: shown ? `Text that fits this grammar:\n${shown}` : 'The text itself.',
    ...(regex && { pattern: `^(?:${regex})$` }),
  };
  const definition = {
    // Such a tool's own description often tells the model to write no JSON.
    description: `${description ?? ''}\nGive the whole text as the argument "input".`.trimStart(),
    parameters: { type: 'object', properties: { input }, required: ['input'], additionalProperties: false },
    strict: regex ? true : undefined,
  };
  return { kind: 'custom', name, definition, param };
}

/** A tool that its vendor runs, or whose schema only the vendor's models know, is not offered. */
export function leaveOutTool({ given }: Other, warnings: Warnings): [] {
  warnings.add('tool_left_out', `Tools of the type ${quote(given)} are not supported, and are left out.`);
  return [];
}

/** A `tool_choice` of OpenAI's APIs, given its forms that are objects. */
export function toolChoice<const Forms extends readonly [z.ZodObject, ...z.ZodObject[]]>(forms: Forms) {
  const chosen = z.discriminatedUnion('type', forms, otherType('Use "function", "custom" or "allowed_tools"'));
  return z.union(
    [z.enum(['none', 'auto', 'required']), chosen],
    'expected "none", "auto", "required" or a function to call',
  );
}

export function refuseAutoToolChoice({ tools, toolChoice = 'auto' }: ChatRequest): void {
  if (!tools?.length || toolChoice !== 'auto') return;
  throw new ApiError(
    400,
    '"auto" tool choice, which is the default with tools, is off: the server was started with ' +
      '--no-enable-auto-tool-choice. Make `tool_choice` force a call, or start it without that flag.',
    'tool_choice',
  );
}
