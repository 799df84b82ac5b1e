import { readFileSync } from 'node:fs';
import { messageOf, type Runtime, TenonError } from '@tenon/core';
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { type Installed, runBench } from './bench.ts';
import type { Conversations } from './conversations.ts';
import type { Feed } from './feed.ts';
import type { Inventory } from './protocol.ts';
import type { Questions } from './questions.ts';
import { detailOf } from './step-detail.ts';
import type { Steps } from './steps.ts';

/** What the routes serve. A trace has no `live` part. */
export interface Served {
  feed: Feed;
  steps: Steps;
  installed: Installed;
  live?: { runtime: Runtime; conversations: Conversations; questions: Questions; inventory(): Promise<Inventory> };
}

const FILES = {
  '/': ['index.html', 'text/html'],
  '/main.js': ['main.js', 'text/javascript'],
  '/page.css': ['page.css', 'text/css'],
};
const KEYED = z.object({ conversation: z.string() });

export async function routes(app: FastifyInstance, { feed, steps, installed, live }: Served): Promise<void> {
  app.removeContentTypeParser('text/plain');
  app.setErrorHandler((error, _, reply) => {
    const isLate = TenonError.isInstance(error) && ['busy', 'invalid_state'].includes(error.code);
    const message = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    return reply.code(isLate ? 409 : 400).send({ message });
  });
  for (const [path, [name, type]] of Object.entries(FILES)) {
    const content = readFileSync(new URL(`../dist/page/${name}`, import.meta.url));
    app.get(path, { prefixTrailingSlash: 'slash' }, (_, reply) => reply.type(`${type}; charset=utf-8`).send(content));
  }
  app.get('/', { prefixTrailingSlash: 'no-slash' }, (_, reply) => reply.redirect(`${app.prefix}/`));

  app.get('/events', async ({ query }, reply) => {
    const key = KEYED.partial().parse(query).conversation;
    await live?.conversations.refresh();
    const shown = live?.conversations.list().some((each) => each.key === key)
      ? live.conversations.get(key ?? '')
      : undefined;
    const fault = await shown?.refresh().catch(messageOf);
    const items = fault ? [{ id: 0, kind: 'note', text: fault, isError: true } as const] : (shown?.items ?? []);
    return reply.type('text/event-stream').send(feed.open(key, { type: 'items', items }));
  });
  app.get('/steps', async () => steps.list());
  app.get<{ Params: { id: string } }>('/steps/:id', async ({ params }) => {
    const step = steps.get(Number(params.id));
    if (!step) throw new TenonError('invalid_request', 'This step is no longer kept.');
    return detailOf(step, live?.runtime);
  });
  app.get('/parsers', async () => ({
    parsers: installed.parsers.map(({ names }) => names[0]).sort(),
    reasoningParsers: installed.reasoningParsers.map(({ names }) => names[0]).sort(),
  }));
  app.post('/bench', async ({ body }) => runBench(body, installed));
  if (!live) return;

  const { conversations, questions } = live;
  const act = (path: string, work: (body: unknown) => unknown) =>
    app.post(path, async ({ body }) => ({ result: await work(body) }));
  const conversationIn = (body: unknown) => conversations.get(KEYED.parse(body).conversation);
  app.get('/inventory', () => live.inventory());
  act('/create', (body) => conversations.create(z.object({ name: z.string().optional() }).parse(body).name));
  act('/say', (body) => conversationIn(body).say(z.object({ text: z.string().min(1) }).parse(body).text));
  act('/resume', (body) => conversationIn(body).resume());
  act('/stop', (body) => conversationIn(body).stop());
  act('/answer', (body) => {
    const { id, answer } = z.object({ id: z.string(), answer: z.unknown() }).parse(body);
    return questions.answer(id, answer);
  });
}
