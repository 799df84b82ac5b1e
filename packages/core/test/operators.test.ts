import { createHost, REASONING_PARSER } from '@tenon/core';
import { reasoning } from '@tenon/reasoning';
import { delay, take } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { expect, test } from 'vitest';
import { callLimit } from '../src/token-model/operators/call-limit.ts';
import { pluginOperators } from '../src/token-model/operators/plugin-operators.ts';
import { readers } from '../src/token-model/operators/readers.ts';
import { reasoningBudget } from '../src/token-model/operators/reasoning-budget.ts';
import { usage } from '../src/token-model/operators/usage.ts';

const marbles = (body) => new TestScheduler((actual, wanted) => expect(actual).toEqual(wanted)).run(body);
const chunk = (text) => ({ type: 'chunk', text, ids: [text.length] });
const counted = (completionTokens) => ({ promptTokens: 9, cachedTokens: 4, completionTokens });
const values = {
  A: { type: 'accepted', warnings: [] },
  a: chunk('a'),
  b: chunk('b'),
  c: { type: 'call' },
  t: { type: 'text', text: 'a' },
  n: { type: 'spent', tokens: 1, onThought: false },
  F: { type: 'finish', cause: 'stop', usage: counted(2) },
  S: { type: 'finish', cause: 'stop' },
  L: { type: 'finish', cause: 'length' },
};

test("the finish waits for what a plugin's operator holds back, and the acceptance does not", () =>
  marbles(({ cold, expectObservable }) => {
    const events = cold('A-a-b-(F|)', values).pipe(pluginOperators([delay(5)], {}));
    expectObservable(events).toBe('A------a-(bF|)', values);
  }));

test("a plugin's operator that completes leaves the engine at once, and cuts the reply off", () =>
  marbles(({ cold, expectObservable, expectSubscriptions }) => {
    const engine = cold('A-a-b-(F|)', values);
    expectObservable(engine.pipe(pluginOperators([take(1)], {}))).toBe('A-(aL|)', values);
    expectSubscriptions(engine.subscriptions).toBe('^-!');
  }));

test('a thought over its budget leaves the engine, is closed, and goes on in a second request', async () => {
  const parsers = await createHost({ plugins: [reasoning()] }).all(REASONING_PARSER);
  const reading = {
    tools: [],
    startsInReasoning: true,
    reasoningParser: parsers.find(({ names }) => names.includes('qwen3')),
  };
  marbles(({ cold, expectObservable, expectSubscriptions }) => {
    const [first, second] = [cold('A-a-b-a-b', values), cold('A----a-(F|)', values)];
    const closer = { text: '</think>', ids: [7] };
    const goOn = (ids) => {
      expect(ids).toEqual([1, 1, 7]);
      return second;
    };
    const wanted = { ...values, x: { type: 'chunk', ...closer }, F: { ...values.F, usage: counted(5) } };
    expectObservable(first.pipe(reasoningBudget({ tokens: 2, closer, reading, goOn }))).toBe('A-a-(bx)-a-(F|)', wanted);
    expectSubscriptions(first.subscriptions).toBe('^---!');
  });
});

test('text is passed on with the chunk that it came in', () =>
  marbles(({ cold, expectObservable }) => {
    expectObservable(cold('A-a----(F|)', values).pipe(readers({ tools: [] }))).toBe('A-(tn)-(F|)', values);
  }));

test('with no grammar, the engine is left at the end of the chunk that held the last call', () =>
  marbles(({ cold, expectObservable, expectSubscriptions }) => {
    const read = cold('c-n-c-t-n-c-n-F', values);
    expectObservable(read.pipe(callLimit(2, false))).toBe('c-n-c---(nS|)', values);
    expectSubscriptions(read.subscriptions).toBe('^-------!');
  }));

test("with a grammar, the engine's own finish is awaited", () =>
  marbles(({ cold, expectObservable }) => {
    expectObservable(cold('c-n-t-n-F|', values).pipe(callLimit(1, true))).toBe('c-n---n-F|', values);
  }));

test('a reply starts only once the engine accepts it, and counts for itself if the engine was left', () =>
  marbles(({ cold, expectObservable }) => {
    const events = cold('---A-c-n-n-S|', values).pipe(usage({ promptTokens: 9, events: [] }));
    const counts = { promptTokens: 9, cachedTokens: 0, completionTokens: 2, reasoningTokens: 0 };
    const wanted = {
      c: values.c,
      s: { type: 'start', promptTokens: 9 },
      f: { type: 'finish', reason: 'tool-calls', usage: counts },
    };
    expectObservable(events).toBe('---s-c-----f|', wanted);
  }));
