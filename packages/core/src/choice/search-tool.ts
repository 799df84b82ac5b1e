import type { ToolCall } from '../contracts/messages.ts';
import type { Tool } from '../contracts/tools.ts';
import { exemptFromRules } from '../tools/rules.ts';

const SUMMARY_LENGTH = 120;
const MAX_NAMES = 200;

/** The tool through which a model asks for others. `find` gives the names of those that fit a query. */
export function searchTool(tools: readonly Tool[], find: (query: string) => Promise<string[]>): Tool {
  let name = 'search_tools';
  while (tools.some((tool) => tool.name === name)) name += '_';
  return exemptFromRules({
    name,
    description: 'Finds more tools. Use it only when none of the other tools can do the task.',
    parameters: {
      type: 'object',
      properties: { query: { type: 'string', description: 'What the tool should do, in a few words' } },
      required: ['query'],
    },
    annotations: { readOnly: true, destructive: false, idempotent: true, openWorld: false },
    async execute({ query }) {
      const found = (await find(String(query))).flatMap((each) => tools.find((tool) => tool.name === each) ?? []);
      if (found.length > 0) return { content: ['You can now call these tools:', ...found.map(summaryOf)].join('\n') };
      // The model may know the task by other words, or in another language, than the tools do.
      const names = tools.slice(0, MAX_NAMES).map((tool) => tool.name);
      const which = names.length < tools.length ? `The first ${names.length} of ${tools.length} tools` : 'The tools';
      return { content: `No tool matches. Search with other words, or for a name. ${which} are: ${names.join(', ')}.` };
    },
  });
}

/** What a call to the search tool asked for, if it was valid. */
export function queryIn(call: ToolCall): string | undefined {
  try {
    const { query } = JSON.parse(call.arguments);
    return typeof query === 'string' ? query : undefined;
  } catch {
    return undefined;
  }
}

function summaryOf({ name, description = '' }: Tool): string {
  const words = description.trim().replace(/\s+/g, ' ');
  const cut = words.length > SUMMARY_LENGTH ? `${words.slice(0, SUMMARY_LENGTH).replace(/ \S*$|.$/u, '')}...` : words;
  return cut ? `${name}: ${cut}` : name;
}
