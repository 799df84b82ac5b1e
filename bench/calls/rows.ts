import { type Answer, type ExpectedCall, score } from '../../packages/cli/src/eval/score.ts';
import type { Completion, Server } from '../../support/server.ts';
import { agentRequests } from './agent-run.ts';
import type { Tally } from './results.ts';

/** A line of the questions file. Its messages and tools are sent as they are. */
export interface Question {
  id: string;
  messages: { content: string }[];
  tools: object[];
  expect: ExpectedCall[];
}

/** A piece of work that each server does in turn. */
export type Step = (server: Server, tally: Tally) => Promise<void>;

/** One kind of work. */
export interface Row {
  title: string;
  /** Replies that are sampled differ in length, so they are compared by the token. */
  perToken?: boolean;
  trial: Trial;
  steps(): Promise<Step[]>;
}

/** A short piece of work by which the peer's settings are chosen. Rows with the same trial share its result. */
export interface Trial {
  name: string;
  perToken?: boolean;
  args: string[];
  /** The best of each list of alternatives is kept for the next. The first of each is tried first. */
  choices: string[][][];
  steps: Step[];
}

/** The names of the rows, in the order of the table. */
export const ROW_NAMES = ['calls', 'clients', 'agent', 'prose-500', 'prose-5000'] as const;

/** Both servers get this context. */
export const CONTEXT = 8192;
const CLIENTS = 8;
/** So many questions go to one server, from all clients, before the other has its turn. */
const ROUND = 54;
const STORIES = ['a lighthouse keeper', 'a journey across a desert'];

const ngramSimple = (n: number, m: number) =>
  `--spec-type ngram-simple --spec-ngram-simple-size-n ${n} --spec-ngram-simple-size-m ${m}`.split(' ');
/** It remembers earlier requests too. */
const NGRAM_MOD = '--spec-type ngram-mod --spec-ngram-mod-n-match 3 --spec-ngram-mod-n-min 1 --spec-ngram-mod-n-max 3';
/** The peer's defaults look for matches of 12 tokens and more, which a call seldom has. Short drafts suit a CPU. */
const DRAFTING = [[], ngramSimple(3, 3), ngramSimple(2, 4), NGRAM_MOD.split(' ')];
const ATTENTION = ['on', 'off'].map((value) => ['--flash-attn', value]);
const ONE_SLOT = ['--parallel', '1', '--ctx-size', String(CONTEXT)];
const MANY_SLOTS = ['--parallel', String(CLIENTS), '--ctx-size', String(CLIENTS * 2048), '--no-kv-unified'];

/** The row of this name, over every `every`th question. Trials take `trial` questions, spread over the file. */
export function rowOf(
  name: (typeof ROW_NAMES)[number],
  all: Question[],
  every: number,
  { trial: trialSize, proseTokens }: { trial: number; proseTokens: number },
): Row {
  const questions = all.filter((_, index) => index % every === 0);
  const spread = (count: number) => all.filter((_, index) => (index + 1) % Math.floor(all.length / count || 1) === 0);
  const callTrial: Trial = {
    name: 'calls',
    args: ONE_SLOT,
    choices: [ATTENTION, DRAFTING],
    steps: [ask(spread(trialSize), 1)],
  };
  if (name === 'calls') {
    const steps = async () => questions.map((question) => ask([question], 1));
    return { title: `${questions.length} questions, one at a time`, trial: callTrial, steps };
  }
  if (name === 'clients') {
    const rounds = Math.ceil(questions.length / ROUND);
    const share = (round: number) => questions.filter((_, index) => index % rounds === round);
    return {
      title: `${questions.length} questions, ${CLIENTS} clients`,
      trial: {
        name,
        args: MANY_SLOTS,
        choices: [ATTENTION, DRAFTING.slice(0, 2)],
        steps: [ask(spread(trialSize * 2), CLIENTS)],
      },
      steps: async () => Array.from({ length: rounds }, (_, round) => ask(share(round), CLIENTS)),
    };
  }
  if (name === 'agent') {
    const steps = async () =>
      (await agentRequests()).map((body) => timed((server, tally) => send(server, tally, body)));
    return { title: 'Five-step agent run', trial: callTrial, steps };
  }
  const context = name === 'prose-500' ? 500 : 5000;
  const [read, ...stories] = prose(all, context, proseTokens, STORIES);
  return {
    title: `${proseTokens} tokens of prose at ${context.toLocaleString('en')} of context`,
    perToken: true,
    // Drafts find little to copy in a story, so only attention is tried.
    trial: { name, perToken: true, args: ONE_SLOT, choices: [ATTENTION], steps: prose(all, context, 48, ['a clock']) },
    steps: async () => [read, ...stories],
  };
}

function timed(work: (server: Server, tally: Tally) => Promise<unknown>): Step {
  return async (server, tally) => {
    const start = performance.now();
    await work(server, tally);
    tally.seconds += (performance.now() - start) / 1000;
  };
}

async function send(server: Server, tally: Tally, body: object): Promise<Completion> {
  const completion = await server.complete(body);
  tally.requests++;
  tally.replyTokens += completion.tokens;
  if (completion.error !== undefined) tally.errors.push(completion.error);
  return completion;
}

function ask(questions: Question[], clients: number): Step {
  return timed((server, tally) => {
    const queue = questions.values();
    const client = async () => {
      for (const { id, messages, tools, expect } of queue) {
        const answer = await send(server, tally, { messages, tools, temperature: 0, max_tokens: 384 });
        const right = answer.error === undefined && score(withCallsInText(answer), expect) === 'correct';
        tally.correct = (tally.correct ?? 0) + Number(right);
        if (!right) tally.misses[id] = answer;
      }
    };
    return Promise.all(Array.from({ length: clients }, client));
  });
}

/** llama-server returns some models' calls as text. The model was right, so they count. */
function withCallsInText({ text, calls }: Completion): Answer {
  const written = [...text.matchAll(/<tool_call>(.*?)<\/tool_call>/gs)].flatMap(([, json = '']) => {
    try {
      const { name, arguments: input } = JSON.parse(json);
      return [{ name, arguments: JSON.stringify(input) }];
    } catch {
      return [];
    }
  });
  return { text, calls: [...calls, ...written] };
}

/** Reads a context once, then writes stories after it. They are sampled, as a greedy one loops and so drafts well. */
function prose(questions: Question[], context: number, length: number, topics: string[]): [Step, ...Step[]] {
  const text = questions.map((question) => question.messages.at(-1)?.content).join('\n');
  let notes: string | undefined;
  const body = (topic: string, maxTokens: number) => ({
    messages: [{ role: 'user', content: `${notes}\n\nIgnore the above. Write a story of 1,000 words about ${topic}.` }],
    ...{ temperature: 0.7, top_k: 40, top_p: 0.95, min_p: 0.05, max_tokens: maxTokens },
  });
  const read: Step = async (server, tally) => {
    notes ??= await startOf(text, context - 50, server);
    const start = performance.now();
    await server.complete(body('a mill', 1));
    tally.contextSeconds = (performance.now() - start) / 1000;
  };
  return [read, ...topics.map((topic) => timed((server, tally) => send(server, tally, body(topic, length))))];
}

/** About `count` tokens of a text, repeated if need be. */
async function startOf(text: string, count: number, server: Server): Promise<string> {
  const source = text.repeat(Math.ceil((count * 8) / text.length));
  let length = count * 4;
  for (let round = 0; round < 3; round++) {
    const start = source.slice(0, length);
    // Each server reads its own field.
    const { tokens } = await server.post<{ tokens: number[] }>('/tokenize', { prompt: start, content: start });
    length = Math.round((length * count) / tokens.length);
  }
  return source.slice(0, length);
}
