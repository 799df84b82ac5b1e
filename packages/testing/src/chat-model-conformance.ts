import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ChatEvent, type ChatModel, type ChatRequest, type Message, TenonError } from '@tenon/core';
import { from, lastValueFrom, takeWhile, tap, toArray } from 'rxjs';
import { ANSWER_SCHEMA, QUESTIONS, RESULT, WEATHER } from './conforming-reply.ts';

/** One promise of the `ChatModel` contract. */
export interface ChatModelCheck {
  name: string;
  /** Rejects if the promise is broken. Gives `unsupported` if the model lacks the feature, and says so as it should. */
  run(model: ChatModel): Promise<'passed' | 'unsupported'>;
}

type Of<Type> = Extract<ChatEvent, { type: Type }>;
const all = <Type extends ChatEvent['type']>(events: ChatEvent[], type: Type) =>
  events.filter((event): event is Of<Type> => event.type === type);
const joined = (events: ChatEvent[], type: 'text' | 'raw' | 'prompt') =>
  all(events, type).reduce((sum, { text }) => sum + text, '');
const finishOf = (events: ChatEvent[]) => all(events, 'finish')[0] ?? assert.fail('No finish.');

function ask(content: string, more: Partial<ChatRequest> = {}): ChatRequest {
  return { messages: [{ role: 'user', content }], sampling: { temperature: 0 }, maxTokens: 200, ...more };
}

/** Reads one reply, and asserts what holds for every reply. */
async function read(model: ChatModel, request: ChatRequest): Promise<ChatEvent[]> {
  const events: ChatEvent[] = [];
  await lastValueFrom(from(model.reply(request)).pipe(tap((event) => events.push(event)))).catch((error: unknown) => {
    if (isRefusal(error)) assert.deepEqual(events, [], 'A refusal must come before start.');
    throw error;
  });
  assert.match(events.map(({ type }) => type).join(' '), /^start ((?!start |finish )\S+ )*finish$/);
  assert.deepEqual(JSON.parse(JSON.stringify(events)), events, 'Events must be plain JSON.');
  let open: string | undefined;
  for (const event of events) {
    if (event.type === 'call-start') {
      assert.equal(open, undefined, 'Calls must not overlap.');
      open = event.id;
    } else if (event.type === 'call-delta') assert.equal(event.id, open);
    else if (event.type === 'call' || event.type === 'invalid-call') {
      assert.equal(event.type === 'call' ? event.call.id : event.id, open);
      open = undefined;
    }
  }
  assert.equal(open, undefined, 'Each call-start must end in a call or an invalid-call.');
  return events;
}

const hasCode = (error: unknown, code: string) => TenonError.isInstance(error) && error.code === code;
const isRefusal = (error: unknown) => hasCode(error, 'unsupported') || hasCode(error, 'context_overflow');

async function becomesIdle(model: ChatModel): Promise<void> {
  const busy = () => Object.values(model.load?.() ?? {}).some((count) => count > 0);
  for (let tries = 0; tries < 500 && busy(); tries++) await sleep(20);
  assert(!busy(), 'The model still counts a request.');
}

function check(name: string, body: (model: ChatModel) => Promise<unknown>): ChatModelCheck {
  return { name, run: async (model) => ((await body(model)) === 'unsupported' ? 'unsupported' : 'passed') };
}

/** A check of a guarantee, which a model may refuse to give. */
function guarantee(name: string, body: (model: ChatModel) => Promise<void>): ChatModelCheck {
  return check(name, (model) =>
    body(model).catch((error: unknown) => (hasCode(error, 'unsupported') ? 'unsupported' : Promise.reject(error))),
  );
}

const tools = [WEATHER];

/**
 * What every `ChatModel` must do. Any model that can call a tool will do, and so will a fake that answers with
 * `conformingReply`. Run the checks one at a time, in any test framework or none.
 */
export const CHAT_MODEL_CHECKS: readonly ChatModelCheck[] = [
  check('describes itself, and is healthy and idle', async (model) => {
    assert(typeof model.id === 'string' && model.id !== '' && Array.isArray(model.unsupported));
    assert(model.contextLength === undefined || (Number.isInteger(model.contextLength) && model.contextLength > 0));
    await model.checkHealth?.();
    await becomesIdle(model);
  }),

  check('answers in text and counts tokens, also as a copy', async (model) => {
    const events = await read({ ...model }, ask(QUESTIONS.capital));
    assert.match(joined(events, 'text'), /Paris/);
    const { reason, usage } = finishOf(events);
    assert.equal(reason, 'stop');
    assert(usage.promptTokens > 0 && usage.cachedTokens >= 0 && usage.cachedTokens <= usage.promptTokens);
    assert(usage.completionTokens > 0 && usage.reasoningTokens >= 0 && usage.reasoningTokens <= usage.completionTokens);
    assert.deepEqual([...all(events, 'prompt'), ...all(events, 'raw')], []);
  }),

  check('says length when it is cut off', async (model) => {
    const events = await read(model, ask(QUESTIONS.counting, { maxTokens: 16 }));
    assert.equal(finishOf(events).reason, 'length');
    assert(finishOf(events).usage.completionTokens <= 16);
  }),

  check('calls a tool, with an id that it never repeats', async (model) => {
    const ids = new Set<string>();
    for (const _ of [1, 2]) {
      const events = await read(model, ask(QUESTIONS.weather, { tools }));
      const [{ call, problems } = assert.fail('No call.')] = all(events, 'call');
      assert.deepEqual([call.name, JSON.parse(call.arguments), problems], [WEATHER.name, { city: 'Oslo' }, []]);
      assert.equal(finishOf(events).reason, 'tool-calls');
      assert.doesNotMatch(joined(events, 'text'), /get_weather/);
      ids.add(call.id);
    }
    assert.equal(ids.size, 2);
  }),

  guarantee('makes the call that it is told to', async (model) => {
    const events = await read(model, ask(QUESTIONS.weather, { tools, toolChoice: { name: WEATHER.name } }));
    assert.deepEqual(
      all(events, 'call').map(({ call }) => call.name),
      [WEATHER.name],
    );
  }),

  check('returns no call under toolChoice none', async (model) => {
    const events = await read(model, ask(QUESTIONS.weather, { tools, toolChoice: 'none' }));
    assert.deepEqual(all(events, 'call'), []);
  }),

  check('returns one call at most when parallel calls are off', async (model) => {
    const events = await read(model, ask(QUESTIONS.twoCities, { tools, parallelToolCalls: false }));
    assert.equal(all(events, 'call').length, 1);
  }),

  check('reads the result of a past call', async (model) => {
    const toolCalls = [{ id: 'call00001', name: WEATHER.name, arguments: '{"city": "Oslo"}' }];
    const messages: Message[] = [
      { role: 'system', content: 'Answer in one sentence.' },
      { role: 'user', content: QUESTIONS.weather },
      { role: 'assistant', content: '', toolCalls },
      { role: 'tool', toolCallId: 'call00001', content: RESULT },
    ];
    assert.match(joined(await read(model, ask('', { messages, tools })), 'text'), /17/);
  }),

  guarantee('answers in JSON of a schema', async (model) => {
    const events = await read(model, ask(QUESTIONS.json, { answer: { type: 'json', schema: ANSWER_SCHEMA } }));
    assert.deepEqual(JSON.parse(joined(events, 'text')), { capital: 'Paris' });
  }),

  check('shows what it was sent and what it wrote, on request', async (model) => {
    const events = await read(model, ask(QUESTIONS.weather, { tools, inspect: true }));
    assert.equal(events[1]?.type, 'prompt');
    assert(joined(events, 'prompt').includes(QUESTIONS.weather));
    assert.match(joined(events, 'raw'), /get_weather.*Oslo/s);
  }),

  check('renders and counts the prompt that it sends', async (model) => {
    if (!model.render && !model.countTokens) return 'unsupported';
    const request = ask(QUESTIONS.capital, { inspect: true });
    const events = await read(model, request);
    const rendered = await model.render?.(request);
    if (rendered) assert.equal(rendered.prompt, joined(events, 'prompt'));
    const counts = [
      rendered?.promptTokens,
      await model.countTokens?.(request),
      (await model.tokens?.promptIds(request))?.length,
    ];
    for (const count of counts) if (count !== undefined) assert.equal(count, finishOf(events).usage.promptTokens);
    return undefined;
  }),

  check('refuses a prompt that does not fit as an overflow', async (model) => {
    if (model.contextLength === undefined) return 'unsupported';
    const reading = read(model, ask(QUESTIONS.overflow + ' 7'.repeat(model.contextLength)));
    return assert.rejects(reading, (error) => hasCode(error, 'context_overflow'));
  }),

  check('keeps concurrent replies apart', async (model) => {
    const [capital, counting] = await Promise.all([
      read(model, ask(QUESTIONS.capital)),
      read(model, ask(QUESTIONS.counting, { maxTokens: 40 })),
    ]);
    assert.match(joined(capital, 'text'), /Paris/);
    assert.doesNotMatch(joined(counting, 'text'), /Paris/);
  }),

  check('fails for a signal that was aborted beforehand', (model) =>
    assert.rejects(async () => read(model, ask(QUESTIONS.capital, { signal: AbortSignal.abort() }))),
  ),

  check('stops when aborted, and serves the next request', async (model) => {
    const controller = new AbortController();
    const types: string[] = [];
    const events = from(model.reply(ask(QUESTIONS.counting, { signal: controller.signal }))).pipe(
      tap(({ type }) => types.push(type) && type === 'text' && controller.abort()),
    );
    await assert.rejects(lastValueFrom(events));
    assert(types.includes('text') && !types.includes('finish'));
    await becomesIdle(model);
    assert.match(joined(await read(model, ask(QUESTIONS.capital)), 'text'), /Paris/);
  }),

  check('stops when the reader leaves', async (model) => {
    const events = from(model.reply(ask(QUESTIONS.counting))).pipe(takeWhile(({ type }) => type !== 'text', true));
    assert.equal((await lastValueFrom(events.pipe(toArray()))).at(-1)?.type, 'text');
    await becomesIdle(model);
  }),
];
