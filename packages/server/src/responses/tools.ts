import { z } from 'zod';
import { anyObject, byType, listOf } from '../requests/read-body.ts';
import { customTool, functionFields, functionTool, inputGrammar, leaveOutTool, toolChoice } from '../requests/tools.ts';
import type { Choice, ClientTool } from '../requests/toolset.ts';
import type { Warnings } from '../warnings.ts';

/** The label of the client's search for more tools, which has no name in the API. */
export const TOOL_SEARCH = 'tool_search';

const description = z.string().nullish();
const namespaceName = z.string().max(128, 'the limit is 128 characters');

const memberShapes = [
  z.object({ type: z.literal('function'), ...functionFields }),
  z.object({ type: z.literal('custom'), name: z.string(), description, format: inputGrammar }),
] as const;

/** As in vLLM, the type of a function may be left out. */
const tool = byType(
  [
    ...memberShapes,
    z.object({
      type: z.literal('namespace'),
      name: namespaceName,
      description,
      tools: listOf(byType(memberShapes, () => 'function')),
    }),
    z.object({
      type: z.literal(TOOL_SEARCH),
      execution: z.string().nullish(),
      description,
      parameters: anyObject.nullish(),
    }),
  ],
  () => 'function',
);

export const toolList = listOf(tool);

const named = z.object({
  type: z.literal(['function', 'custom']),
  name: z.string().min(1, 'it is empty'),
  namespace: z.string().nullish(),
});

export const responseToolChoice = toolChoice([
  named.partial({ type: true }),
  z.object({
    type: z.literal('allowed_tools'),
    mode: z.enum(['auto', 'required']),
    tools: listOf(byType([named], () => 'function')),
  }),
]);

/** The tools of the list at `param`, with each namespace opened. */
export function readToolList(list: z.output<typeof toolList>, param: string, warnings: Warnings): ClientTool[] {
  return list.flatMap((given, index) => readTool(given, `${param}[${index}]`, warnings));
}

function readTool(given: z.output<typeof tool>, param: string, warnings: Warnings): ClientTool | ClientTool[] {
  switch (given.type) {
    case 'function':
      return functionTool(given, param);
    case 'custom':
      return customTool(given, given.format, param, warnings);
    case 'namespace':
      // The description can be pages long, so it stands once.
      return readToolList(given.tools, `${param}.tools`, warnings).map((member, index) => ({
        ...(index === 0 && given.description ? withNote(member, `About ${given.name}: ${given.description}`) : member),
        namespace: given.name,
      }));
    case TOOL_SEARCH:
      return given.execution === 'client'
        ? { ...functionTool({ ...given, name: TOOL_SEARCH }, param), kind: 'search' }
        : leaveOutTool({ type: 'other', given: TOOL_SEARCH }, warnings);
    case 'other':
      return leaveOutTool(given, warnings);
  }
}

function withNote(member: ClientTool, note: string): ClientTool {
  const description = `${member.definition.description ?? ''}\n\n${note}`.trimStart();
  return { ...member, definition: { ...member.definition, description } };
}

export function choiceOf(
  given: z.output<typeof responseToolChoice> | null | undefined,
  warnings: Warnings,
): Choice | undefined {
  if (!given || typeof given === 'string' || given.type !== 'allowed_tools') return given ?? undefined;
  const tools = given.tools.flatMap((entry) => (entry.type === 'other' ? leaveOutTool(entry, warnings) : entry));
  return { mode: given.mode, tools };
}
