import { z } from 'zod';
import { byType, listOf } from '../requests/read-body.ts';
import { customTool, functionFields, functionTool, inputGrammar, leaveOutTool, toolChoice } from '../requests/tools.ts';
import { type Choice, Toolset } from '../requests/toolset.ts';
import type { Warnings } from '../warnings.ts';

const custom = z.object({
  name: z.string(),
  description: z.string().nullish(),
  format: z.object({ grammar: inputGrammar }).nullish(),
});

/** As in vLLM, the type of a function may be left out. */
const tool = byType(
  [
    z.object({ type: z.literal('function'), function: z.object(functionFields) }),
    z.object({ type: z.literal('custom'), custom }),
  ],
  () => 'function',
);

const name = z.object({ name: z.string().min(1, 'it is empty') });
const namedFunction = z.object({ type: z.literal('function'), function: name });
const namedCustom = z.object({ type: z.literal('custom'), custom: name });
const allowedTools = z.object({
  mode: z.enum(['auto', 'required']),
  tools: listOf(byType([namedFunction, namedCustom], () => 'function')),
});

export const toolFields = {
  tools: listOf(tool).nullish(),
  tool_choice: toolChoice([
    namedFunction.partial({ type: true }),
    namedCustom,
    z.object({ type: z.literal('allowed_tools'), allowed_tools: allowedTools }),
  ]).nullish(),
};

type ToolFields = z.output<z.ZodObject<typeof toolFields>>;

export function readTools(body: ToolFields, warnings: Warnings): Toolset {
  const tools = (body.tools ?? []).flatMap((given, index) => {
    if (given.type === 'other') return leaveOutTool(given, warnings);
    const param = `tools[${index}].${given.type}`;
    if (given.type === 'function') return functionTool(given.function, param);
    return customTool(given.custom, given.custom.format?.grammar, param, warnings);
  });
  return new Toolset(tools, choiceOf(body.tool_choice, warnings));
}

function choiceOf(given: ToolFields['tool_choice'], warnings: Warnings): Choice | undefined {
  if (!given || typeof given === 'string') return given ?? undefined;
  if (given.type !== 'allowed_tools') return given.type === 'custom' ? given.custom : given.function;
  const tools = given.allowed_tools.tools.flatMap((named) =>
    named.type === 'other' ? leaveOutTool(named, warnings) : named.type === 'custom' ? named.custom : named.function,
  );
  return { mode: given.allowed_tools.mode, tools };
}
