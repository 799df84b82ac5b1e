import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { UriTemplate } from '@modelcontextprotocol/sdk/shared/uriTemplate.js';
import {
  ErrorCode,
  GetPromptRequestSchema,
  GetPromptResultSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ReadResourceRequestSchema,
  ReadResourceResultSchema,
} from '@modelcontextprotocol/sdk/types.js';
import type { Bridged } from '../bridge.ts';
import { contentOf } from '../content/content.ts';
import { namerOf } from '../names.ts';
import type { GuardedServers } from './guarded-servers.ts';
import type { Exchange } from './questions.ts';
import { refusal } from './tool-requests.ts';

const RESOURCE_NOT_FOUND = -32002;

/**
 * Answers the requests for resources and prompts. Reading one passes the gate as the server's tool `resources/read` or
 * `prompts/get`. Lists pass no gate, as that of tools does not, but leave out a server whose reading tool is excluded.
 */
export function serveContent(server: Server, guarded: () => GuardedServers, prefix: boolean): void {
  async function serversWith(name: 'resources/read' | 'prompts/get') {
    const offers = (await guarded().offers()).filter(({ definition }) => definition.name === name);
    const content = contentOf(
      offers.map((offer) => offer.server),
      guarded().bridge.warn,
    );
    return { offers, content, offerOf: (key?: string) => offers.find((offer) => offer.server.settings.key === key) };
  }

  async function pass({ tool }: Bridged, args: object, exchange: Exchange) {
    const passed = await guarded().pass(tool.name, args, exchange);
    if (passed.status === 'ok') return passed;
    throw refusal(passed.status === 'invalid' ? ErrorCode.InvalidParams : ErrorCode.InternalError, passed.content);
  }

  async function prompts({ signal }: Exchange) {
    const { content, offerOf } = await serversWith('prompts/get');
    const all = await content.prompts({ signal });
    const nameOf = prefix ? namerOf(all) : ({ name }: { name: string }) => name;
    return all.map((prompt) => ({ prompt, label: nameOf(prompt), offer: offerOf(prompt.server) }));
  }

  /** Addresses stay as they are, since results link to them. Of two servers with one address, the first has it. */
  async function ownerOf(uri: string, { signal }: Exchange): Promise<Bridged | undefined> {
    const { offers, content, offerOf } = await serversWith('resources/read');
    if (offers.length === 1) return offers[0];
    const entry =
      (await content.resources({ signal })).find((resource) => resource.uri === uri) ??
      (await content.resourceTemplates({ signal })).find(({ uriTemplate }) => fits(uriTemplate, uri));
    return offerOf(entry?.server);
  }

  server.setRequestHandler(ListResourcesRequestSchema, async (_, { signal }) => {
    const all = await (await serversWith('resources/read')).content.resources({ signal });
    const seen = new Set<string>();
    return {
      resources: all.filter(({ uri }) => !seen.has(uri) && seen.add(uri)).map(({ server: _, ...entry }) => entry),
    };
  });

  server.setRequestHandler(ListResourceTemplatesRequestSchema, async (_, { signal }) => {
    const all = await (await serversWith('resources/read')).content.resourceTemplates({ signal });
    return { resourceTemplates: all.map(({ server: _, ...entry }) => entry) };
  });

  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }, exchange) => {
    const owner = await ownerOf(uri, exchange);
    if (!owner) throw refusal(RESOURCE_NOT_FOUND, `No server has the resource ${JSON.stringify(uri)}.`);
    const { whole, content } = await pass(owner, { uri }, exchange);
    return ReadResourceResultSchema.safeParse(whole).data ?? { contents: [{ uri, text: content }] };
  });

  server.setRequestHandler(ListPromptsRequestSchema, async (_, exchange) => ({
    prompts: (await prompts(exchange)).map(({ prompt: { server: _, ...entry }, label }) => ({ ...entry, name: label })),
  }));

  server.setRequestHandler(GetPromptRequestSchema, async ({ params }, exchange) => {
    const found = (await prompts(exchange)).find(({ label }) => label === params.name);
    if (!found?.offer)
      throw refusal(ErrorCode.InvalidParams, `There is no prompt named ${JSON.stringify(params.name)}.`);
    const { whole, content } = await pass(
      found.offer,
      { name: found.prompt.name, arguments: params.arguments },
      exchange,
    );
    return (
      GetPromptResultSchema.safeParse(whole).data ?? {
        messages: [{ role: 'user', content: { type: 'text', text: content } }],
      }
    );
  });
}

function fits(template: string, uri: string): boolean {
  try {
    return new UriTemplate(template).match(uri) !== null;
  } catch {
    // One server's broken template must not hide the others' resources.
    return false;
  }
}
