import { UriTemplate } from '@modelcontextprotocol/sdk/shared/uriTemplate.js';
import { checkOptions, messageOf, TenonError, type Warning } from '@tenon/core';
import { shorten } from '../server/blocks.ts';
import type { ListName } from '../server/pages.ts';
import type { Server } from '../server/server.ts';
import { partsOf, promptMessages, resourceText } from './answers.ts';
import { readPromptEntry, readResourceEntry, readTemplateEntry } from './entries.ts';
import type { McpContent, McpListOptions } from './types.ts';

/** The resources and prompts of these servers. */
export function contentOf(servers: readonly Server[], warn: (warning: Warning) => void): McpContent {
  function named(key: string): Server {
    const server = servers.find(({ settings }) => settings.key === key);
    if (server) return server;
    const keys = servers.map(({ settings }) => settings.key).join(', ') || 'none';
    throw new TenonError('invalid_request', `There is no MCP server "${key}". The servers are: ${keys}.`);
  }

  const lister =
    <Entry>(list: ListName, read: (entry: unknown, server: string) => Entry[]) =>
    async (options: McpListOptions = {}): Promise<Entry[]> => {
      checkOptions(`${list}()`, options, { server: 'string', signal: 'object' }, 'invalid_request');
      const { server: key, signal } = options;
      const entries = async (server: Server) =>
        (await server.list(list, signal)).flatMap((entry) => read(entry, server.settings.key));
      if (key !== undefined) return entries(named(key));
      const lists = await Promise.all(servers.map((server) => entries(server).catch(orWarn(warn, signal))));
      return lists.flat();
    };

  return {
    resources: lister('resources', readResourceEntry),
    resourceTemplates: lister('resourceTemplates', readTemplateEntry),
    prompts: lister('prompts', readPromptEntry),
    async readResource(key, address, options = {}) {
      checkOptions('readResource()', options, { variables: 'object', signal: 'object' }, 'invalid_request');
      const server = named(key);
      const uri = options.variables ? filled(address, options.variables) : address;
      return server.read('resources/read', { uri }, options, (answer) => ({
        text: shorten(resourceText(answer), server.settings.maxResultLength),
        parts: partsOf(answer, uri),
      }));
    },
    async getPrompt(key, name, options = {}) {
      checkOptions('getPrompt()', options, { arguments: 'object', signal: 'object' }, 'invalid_request');
      const server = named(key);
      return server.read('prompts/get', { name, arguments: { ...options.arguments } }, options, (answer) =>
        promptMessages(answer, server.settings.maxResultLength),
      );
    },
  };
}

/** Turns one server's failure to list into a warning and no entries, so that the others' lists still count. */
export function orWarn(warn: (warning: Warning) => void, signal: AbortSignal | undefined) {
  return (error: unknown): never[] => {
    signal?.throwIfAborted();
    warn({ code: 'mcp_list_failed', message: messageOf(error) });
    return [];
  };
}

function filled(uriTemplate: string, variables: Record<string, string | string[]>): string {
  const template = new UriTemplate(uriTemplate);
  const known = Object.fromEntries(template.variableNames.map((name) => [name, true] as const));
  checkOptions(`The template ${uriTemplate}`, variables, known, 'invalid_request');
  // The parts of a query may be left out, but a hole in the path would address another resource.
  const needed = new UriTemplate(uriTemplate.replace(/\{[?&][^{}]*\}/g, '')).variableNames;
  const missing = needed.find((name) => variables[name] === undefined);
  if (missing === undefined) return template.expand(variables);
  throw new TenonError('invalid_request', `The template ${uriTemplate} needs a value for "${missing}".`);
}
