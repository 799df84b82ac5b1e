import { CONTRACT_VERSION, type Message, type Plugin, TenonError, TOOL_SOURCE } from '@tenon/core';
import type { McpContent, McpEntry, McpPrompt } from '@tenon/mcp-bridge';

export const CONTENT_HELP =
  '/resources and /prompts list what servers offer: attach with @SERVER:URI, start with /SERVER:PROMPT.';

/** `NAME=VALUE` or `VALUE`, where a value with spaces stands in quotes. */
const ARGUMENT = /(?:([\w.-]+)=)?(?:"([^"]*)"|'([^']*)'|(\S+))/g;
const MENTION = /(?<=^|[\s(])@(?:"([^"]+)"|(\S+))/g;
const CLOSING_MARKS = /[.,;:!?)]+$/;

type Note = (text: string) => void;

/** Reads `@` and `/` in what a person types. These are the person's own requests, so they pass no gate. */
export class ChatInput {
  #servers: (McpContent & { servers?: readonly string[] | undefined }) | undefined;

  /** Finds the MCP servers of the runtime that it is given to. */
  readonly plugin: Plugin = {
    name: 'chat-input',
    contract: CONTRACT_VERSION,
    setup: (host) =>
      host.wrap(TOOL_SOURCE, async (inner) => {
        const source = await inner();
        if ('getPrompt' in source) this.#servers = source as typeof source & McpContent;
        return source;
      }),
  };

  /** The messages that a line stands for: none if it only asked for a list, and `undefined` for an unknown command. */
  async read(line: string, note: Note, signal: AbortSignal): Promise<Message[] | undefined> {
    if (line === '/resources' || line === '/prompts') {
      const lines = line === '/prompts' ? await this.#promptLines(signal) : await this.#resourceLines(signal);
      for (const each of lines.length > 0 ? lines : [`There are no ${line.slice(1)}.`]) note(each);
      return [];
    }
    const prompt = line.startsWith('/') ? await this.#prompt(line, signal) : undefined;
    if (prompt) return prompt;
    if (/^\/[\w:-]+$/.test(line)) return undefined;
    return [{ role: 'user', content: [line, ...(await this.#attachments(line, note, signal))].join('\n\n') }];
  }

  async #resourceLines(signal: AbortSignal): Promise<string[]> {
    if (!this.#servers) return [];
    const line = (entry: McpEntry, uri: string) =>
      `@${/\s/.test(entry.server + uri) ? `"${entry.server}:${uri}"` : `${entry.server}:${uri}`}  ${entry.title ?? entry.name}`;
    return [
      ...(await this.#servers.resources({ signal })).map((entry) => line(entry, entry.uri)),
      ...(await this.#servers.resourceTemplates({ signal })).map((entry) => line(entry, entry.uriTemplate)),
    ];
  }

  async #promptLines(signal: AbortSignal): Promise<string[]> {
    const prompts = (await this.#servers?.prompts({ signal })) ?? [];
    return prompts.map((prompt) => `${usageOf(prompt)}  ${prompt.description ?? ''}`.trim());
  }

  async #prompt(line: string, signal: AbortSignal): Promise<Message[] | undefined> {
    if (!this.#servers) return undefined;
    const fitting = (await this.#servers.prompts({ signal })).flatMap((prompt) => {
      const command = [`/${prompt.server}:${prompt.name}`, `/${prompt.name}`].find(
        (name) => line.startsWith(name) && !/\S/.test(line.charAt(name.length)),
      );
      return command ? { prompt, rest: line.slice(command.length) } : [];
    });
    const [first, second] = fitting.sort((a, b) => a.rest.length - b.rest.length);
    if (!first) {
      const key = this.#keyIn(line.slice(1));
      if (key) throw refuse(`The MCP server "${key}" has no such prompt. /prompts lists them.`);
      return undefined;
    }
    if (second?.rest === first.rest) {
      throw refuse(`Several servers have that prompt: ${fitting.map(({ prompt }) => usageOf(prompt)).join(', ')}.`);
    }
    const { prompt, rest } = first;
    const messages = await this.#servers.getPrompt(prompt.server, prompt.name, {
      arguments: argumentsOf(prompt, rest),
      signal,
    });
    if (messages.length === 0) throw refuse('The prompt is empty.');
    return messages;
  }

  /** A mention that names no server and no listed resource is text, as `@alice` or `@types/node` is. */
  async #attachments(line: string, note: Note, signal: AbortSignal): Promise<string[]> {
    const mentions = [...line.matchAll(MENTION)].map(([, quoted, bare = '']) => ({
      typed: quoted ?? bare,
      trimmed: quoted ?? bare.replace(CLOSING_MARKS, ''),
    }));
    if (!this.#servers || !mentions.some(({ trimmed }) => trimmed.includes(':'))) return [];
    const listed = await this.#servers.resources({ signal });
    const texts = new Map<string, string>();
    for (const { typed, trimmed } of mentions) {
      const named = (text: string) => listed.filter(({ server, uri }) => [uri, `${server}:${uri}`].includes(text));
      const [known, other] = named(typed).length > 0 ? named(typed) : named(trimmed);
      if (other && other.server !== known?.server)
        throw refuse(`Several servers have ${other.uri}. Write @SERVER:URI.`);
      const server = known?.server ?? this.#keyIn(trimmed);
      if (server === undefined) continue;
      const uri = known?.uri ?? trimmed.slice(server.length + 1);
      const tag = `<resource server=${JSON.stringify(server)} uri=${JSON.stringify(uri)}>`;
      if (texts.has(tag)) continue;
      const { text } = await this.#servers.readResource(server, uri, { signal });
      // What follows a closing tag would read as the person's own words.
      texts.set(tag, `${tag}\n${text.replace(/<(?=\/resource)/gi, '&lt;')}\n</resource>`);
      note(`Attached ${uri} of "${server}": ${text.length} characters.`);
    }
    return [...texts.values()];
  }

  #keyIn(text: string): string | undefined {
    return this.#servers?.servers?.find((key) => text.startsWith(`${key}:`));
  }
}

/** Values with no name fill the open arguments in order, and the last of those takes all that are left. */
function argumentsOf(prompt: McpPrompt, text: string): Record<string, string> {
  const names = prompt.arguments.map(({ name }) => name);
  const values = new Map<string, string>();
  const unnamed: string[] = [];
  for (const [, name, double, single, bare] of text.matchAll(ARGUMENT)) {
    const value = double ?? single ?? bare ?? '';
    if (name === undefined) unnamed.push(value);
    else if (names.includes(name)) values.set(name, value);
    else
      throw refuse(
        `The prompt has no argument "${name}". Write ${usageOf(prompt)}, with quotes around a value that holds "=".`,
      );
  }
  const open = names.filter((name) => !values.has(name));
  if (unnamed.length > 0 && open.length === 0)
    throw refuse(`That is more than the prompt takes. Write ${usageOf(prompt)}.`);
  for (const [index, name] of open.slice(0, unnamed.length).entries()) {
    values.set(name, unnamed.slice(index, index === open.length - 1 ? undefined : index + 1).join(' '));
  }
  const missing = prompt.arguments.find(({ name, required }) => required && !values.has(name));
  if (missing) throw refuse(`The prompt needs "${missing.name}". Write ${usageOf(prompt)}.`);
  return Object.fromEntries(values);
}

function usageOf({ server, name, arguments: parameters }: McpPrompt): string {
  const words = parameters.map((each) => (each.required ? `${each.name}=...` : `[${each.name}=...]`));
  return [`/${server}:${name}`, ...words].join(' ');
}

const refuse = (message: string) => new TenonError('invalid_request', message);
