import { basename } from 'node:path';
import {
  type ApprovalRule,
  CHAT_OPERATOR,
  CONTRACT_VERSION,
  checkOptions,
  createHost,
  type HostOptions,
  type KnownOptions,
  PARSER,
  type Plugin,
  REASONING_PARSER,
  type Services,
  TenonError,
  TOOL_SOURCE,
} from '@tenon/core';
import type { McpOptions } from '@tenon/mcp-bridge';
import { trace } from '@tenon/trace';
import type { Installed } from './bench.ts';
import { Conversations, type Talking } from './conversations.ts';
import { Feed } from './feed.ts';
import { inventoryOf } from './inventory.ts';
import { listen, type OpenPage } from './listen.ts';
import { Questions } from './questions.ts';
import { readTrace } from './read-trace.ts';
import { Steps } from './steps.ts';

/** About 250 steps with a full context of 32,000 tokens. */
const KEPT_CHARACTERS = 32e6;

/** What a page shows. */
export interface PageOptions extends Talking {
  /** The runtime's own rules, to show beside each tool. */
  rules?: readonly ApprovalRule[] | undefined;
  /** The default is any free port. */
  port?: number | undefined;
}

/** A page, before it has a runtime. */
export interface Page {
  /** Give these to the runtime. */
  plugins: Plugin[];
  /** Give this to `mcp()`, and servers' forms appear on the page. */
  onElicit: NonNullable<McpOptions['onElicit']>;
  listen(options: PageOptions): Promise<OpenPage>;
}

const KNOWN: KnownOptions<PageOptions> = {
  runtime: 'object',
  runOptions: 'object',
  store: 'object',
  session: 'string',
  readInput: 'function',
  rules: 'array',
  port: 'number',
};

/** Makes the page that `tenon ui` serves, for one runtime. */
export function createPage(): Page {
  const steps = new Steps(KEPT_CHARACTERS);
  let found: Services | undefined;
  let live: { model: string; conversations: Conversations } | undefined;
  const feed: Feed = new Feed(() => ({
    ...(live && { model: live.model }),
    conversations: live?.conversations.list() ?? [],
    questions: questions.list(),
    stepsVersion: steps.version,
  }));
  const questions = new Questions(() => feed.changed());
  const finder: Plugin = {
    name: 'page',
    contract: CONTRACT_VERSION,
    // A runtime asks for its operators at the start, which is how the page comes by its services.
    setup: (host) =>
      host.provide(CHAT_OPERATOR, (services) => {
        found = services;
        return () => (events) => events;
      }),
  };
  const tracer = trace((line) => {
    steps.add(line);
    feed.changed();
  });

  return {
    plugins: [finder, tracer],
    onElicit: (request, signal) => questions.elicit(request, signal),
    async listen(options) {
      checkOptions('listen()', options, KNOWN);
      const { runtime, rules = [], runOptions, port } = options;
      if (!found || !runtime)
        throw new TenonError('invalid_config', "listen() needs a runtime that has the page's plugins.");
      const conversations = new Conversations(options, feed, questions);
      live = { model: runtime.model.id, conversations };
      const sources = await found.all(TOOL_SOURCE);
      const inventory = () => inventoryOf(runtime, sources, [...(runOptions?.rules ?? []), ...rules]);
      const installed = await installedIn(found);
      return listen({ feed, steps, installed, live: { runtime, conversations, questions, inventory } }, port);
    },
  };
}

/** Serves a trace file, with no model. `plugins` bring the parsers for the bench. */
export async function openTrace(
  path: string,
  options: Partial<Pick<HostOptions, 'plugins' | 'onWarning'>> & Pick<PageOptions, 'port'> = {},
): Promise<OpenPage> {
  checkOptions('openTrace()', options, { plugins: 'array', onWarning: 'function', port: 'number' });
  const { plugins = [], onWarning = () => {}, port } = options;
  const steps = await readTrace(path, onWarning);
  const feed = new Feed(() => ({
    trace: basename(path),
    conversations: [],
    questions: [],
    stepsVersion: steps.version,
  }));
  const host = createHost({ plugins });
  const installed = await installedIn(host).finally(() => host.dispose());
  return listen({ feed, steps, installed }, port);
}

async function installedIn(services: Services): Promise<Installed> {
  return { parsers: await services.all(PARSER), reasoningParsers: await services.all(REASONING_PARSER) };
}
