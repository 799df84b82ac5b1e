import { type JsonObject, type SchemaObject, TenonError, type ToolContext } from '@tenon/core';
import { isForUserOnly, shorten } from '../server/blocks.ts';
import type { Offer } from '../server/offer.ts';
import type { ListName } from '../server/pages.ts';
import type { Server } from '../server/server.ts';
import { promptMessages, resourceText } from './answers.ts';
import { readPromptEntry, readResourceEntry, readTemplateEntry } from './entries.ts';
import type { McpEntry, McpPrompt } from './types.ts';

const READS = { readOnly: true, destructive: false, idempotent: true, openWorld: true };
const SEARCH = { search: { type: 'string', description: 'Only entries that hold this text' } };
const SUMMARY_LENGTH = 100;

/**
 * The tools through which a model reaches a server's resources and prompts, if it has any. Each is named after its
 * request, and no tool of the server's own may have such a name.
 */
export function contentOffers(server: Server): Offer[] {
  const { hasResources = false, prompts = [] } = server.inventory ?? {};
  return [
    ...(hasResources ? [listResources(server), readResource(server)] : []),
    ...(prompts === 'unlisted' ? [listPrompts(server)] : []),
    ...(prompts.length > 0 ? [getPrompt(server, prompts)] : []),
  ];
}

function listResources(server: Server): Offer {
  const { key } = server.settings;
  const description = `Lists the resources (documents and data) of "${key}", with their URIs.`;
  return offer('resources/list', description, schemaOf(SEARCH), async ({ search }, context) => {
    const [resources, templates] = await Promise.all([
      forModel(server, 'resources', context),
      forModel(server, 'resourceTemplates', context),
    ]);
    const lines = [
      ...templates
        .flatMap((entry) => readTemplateEntry(entry, key))
        .map((entry) => `${entry.uriTemplate} (fill in the braces) ${about(entry)}`),
      ...resources.flatMap((entry) => readResourceEntry(entry, key)).map((entry) => `${entry.uri} ${about(entry)}`),
    ];
    return { content: found(lines, search, server) };
  });
}

function readResource(server: Server): Offer {
  const { key, maxResultLength } = server.settings;
  const offset = { type: 'integer', minimum: 0, description: 'Only to go on with a text that was cut short' };
  const parameters = schemaOf({ uri: { type: 'string' }, offset }, 'uri');
  return offer('resources/read', `Reads a resource of "${key}" by its URI.`, parameters, (args, context) =>
    server.read('resources/read', { uri: String(args.uri) }, context, (whole) => {
      const start = Number(args.offset ?? 0);
      const text = resourceText(whole);
      if (start >= text.length) return { content: `The text ends at offset ${text.length}.`, whole };
      const note = (kept: number) => ` Read on with "offset": ${start + kept}.`;
      return { content: shorten(text.slice(start), maxResultLength, note), whole };
    }),
  );
}

function listPrompts(server: Server): Offer {
  const { key } = server.settings;
  return offer('prompts/list', `Lists the prompts of "${key}".`, schemaOf(SEARCH), async ({ search }, context) => {
    const prompts = (await forModel(server, 'prompts', context)).flatMap((entry) => readPromptEntry(entry, key));
    return { content: found(prompts.map(signature), search, server) };
  });
}

function getPrompt(server: Server, prompts: McpPrompt[] | 'unlisted'): Offer {
  const { key, maxResultLength } = server.settings;
  const named = prompts === 'unlisted' ? [] : prompts;
  const description = [`Gets a prompt (a prepared request) of "${key}".`, ...named.map(signature)].join('\n');
  const name = { type: 'string', ...(named.length > 0 && { enum: [...new Set(named.map((prompt) => prompt.name))] }) };
  const parameters = schemaOf(
    { name, arguments: { type: 'object', additionalProperties: { type: 'string' } } },
    'name',
  );
  return offer('prompts/get', description, parameters, (args, context) =>
    server.read('prompts/get', { name: String(args.name), arguments: args.arguments ?? {} }, context, (whole) => {
      const turns = promptMessages(whole, Infinity).map(({ role, content }) => `[${role}]\n${content}`);
      return { content: shorten(turns.join('\n') || 'The prompt is empty.', maxResultLength), whole };
    }),
  );
}

function offer(
  name: string,
  description: string,
  inputSchema: SchemaObject,
  run: (args: JsonObject, context: ToolContext) => Promise<{ content: string; whole?: unknown }>,
): Offer {
  return {
    definition: { name, description, inputSchema, annotations: READS },
    async run(args, context) {
      try {
        const { content, whole } = await run(args, context);
        return { result: { content, isError: false }, whole };
      } catch (error) {
        if (!TenonError.isInstance(error) || context.signal.aborted) throw error;
        return { result: { content: error.message, isError: true } };
      }
    },
  };
}

function schemaOf(properties: object, ...required: string[]): SchemaObject {
  return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
}

async function forModel(server: Server, list: ListName, { signal }: ToolContext): Promise<unknown[]> {
  return (await server.list(list, signal)).filter((entry) => !isForUserOnly(entry));
}

function found(lines: string[], search: unknown, { settings }: Server): string {
  const wanted = String(search ?? '').toLowerCase();
  const fitting = lines.filter((line) => line.toLowerCase().includes(wanted));
  // A small model fills in a search that nobody asked for, and would take no match to mean that there is nothing.
  const shown = fitting.length > 0 || lines.length === 0 ? fitting : ['Nothing holds that text. All are:', ...lines];
  return shorten(shown.join('\n') || 'There are none.', settings.maxResultLength, () => ' Narrow it with "search".');
}

function signature(prompt: McpPrompt): string {
  const parameters = prompt.arguments.map(({ name, required }) => (required ? name : `${name}?`));
  return `${prompt.name}(${parameters.join(', ')}) ${summaryOf(prompt.description)}`.trim();
}

function about({ name, title, description }: McpEntry): string {
  return [title ?? name, description].filter(Boolean).map(summaryOf).join(': ');
}

function summaryOf(text = ''): string {
  return text
    .trim()
    .replace(/\s+/g, ' ')
    .slice(0, SUMMARY_LENGTH)
    .replace(/[\ud800-\udbff]$/, '');
}
