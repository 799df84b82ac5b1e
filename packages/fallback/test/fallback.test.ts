import { CHAT_MODEL, createRuntime, TenonError } from '@tenon/core';
import { fallback } from '@tenon/fallback';
import { hermes } from '@tenon/parser-hermes';
import { CHAT_MODEL_CHECKS, scriptedModel } from '@tenon/testing';
import { TestScheduler } from 'rxjs/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { conformingScript } from '../../../support/conforming-script.ts';
import { callText, collect, plugin, scripted, spyTool, user } from '../../core/test/support.ts';
import { fallBack } from '../src/fall-back.ts';

const down = () => new TenonError('engine_unavailable', 'The server is down.');
const messages = user('Hello');
const failingStart = (error) => plugin('failing', (host) => host.provide(CHAT_MODEL, () => Promise.reject(error)));

async function pair(firstScript, secondScript, options = {}) {
  const second = scriptedModel(secondScript);
  const { runtime } = await scripted(firstScript, { plugins: [fallback({ plugins: [second, hermes()], ...options })] });
  return { runtime, second: second.requests };
}

test('a run goes on with the second model for the step at which the first is down', async () => {
  const { runtime, second } = await pair([down(), 'Noted.'], [callText('note', { text: 'a' })]);
  const note = spyTool('note');
  const run = runtime.run('Take a note.', { tools: [note] });
  const warnings = (await collect(run)).flatMap(({ warning }) => warning ?? []);
  expect([(await run.result()).text, note.ran, second.length]).toEqual(['Noted.', [{ text: 'a' }], 1]);
  expect(warnings).toEqual([{ code: 'fell_back', message: expect.stringContaining('The server is down.') }]);
});

test.each([
  ['a refusal', new TenonError('invalid_grammar', 'No.'), {}],
  ['a request with token ids', down(), { sampling: { logitBias: { 1: 5 } } }],
])('%s is not handed on', async (_, error, fields) => {
  const { runtime, second } = await pair([error], ['Hi']);
  await expect(runtime.chat({ messages, ...fields }).result()).rejects.toBe(error);
  expect(second).toEqual([]);
});

test('`when` chooses the errors', async () => {
  const { runtime } = await pair([new TenonError('invalid_grammar', 'No.')], ['Hi'], { when: () => true });
  expect((await runtime.chat({ messages }).result()).message.content).toBe('Hi');
});

test.each([
  ['an opening is held until there is output', '-s--t----f|', '----(st)-f|'],
  ['a failure before any output gives only the other reply', '-s-#', '----S-T|'],
  ['a failure after output is passed on', '-st-----#', '--(st)--#'],
])('%s', (_, source, expected) => {
  const values = {
    s: { type: 'start' },
    t: { type: 'text' },
    f: { type: 'finish' },
    S: { type: 'start', promptTokens: 2 },
    T: { type: 'text', text: '2' },
  };
  new TestScheduler((actual, wanted) => expect(actual).toEqual(wanted)).run(({ cold, expectObservable }) => {
    expectObservable(cold(source, values).pipe(fallBack(() => cold('-S-T|', values)))).toBe(expected, values);
  });
});

test('a first model that is down at start-up gives way, and one that is misconfigured does not', async () => {
  const onWarning = vi.fn();
  const open = (error) =>
    createRuntime({ plugins: [failingStart(error), fallback({ plugins: [scriptedModel(['Hi'])] })], onWarning });
  const runtime = await open(down());
  onTestFinished(runtime.dispose);
  expect((await runtime.run('Hello').result()).text).toBe('Hi');
  expect(onWarning).toHaveBeenCalledWith(expect.objectContaining({ code: 'fell_back' }));
  await expect(open(new TenonError('invalid_config', 'Wrong.'))).rejects.toThrow('Wrong.');
});

test('a second model that was down at start-up is tried again, and is disposed with the runtime', async () => {
  const cleanUp = vi.fn();
  let starts = 0;
  const flaky = plugin('flaky', (host) => {
    host.onDispose(cleanUp);
    host.wrap(CHAT_MODEL, (inner) => (starts++ === 0 ? Promise.reject(down()) : inner()));
  });
  const { runtime } = await pair([down()], [], { plugins: [scriptedModel(['Hi']), flaky] });
  expect((await runtime.run('Hello').result()).text).toBe('Hi');
  await runtime.dispose();
  expect(cleanUp).toHaveBeenCalledTimes(2);
});

test.each([
  ['up', conformingScript],
  ['down', down],
])('it is a sound ChatModel while the first is %s', async (_, script) => {
  const { runtime } = await pair(script, conformingScript);
  for (const { name, run } of CHAT_MODEL_CHECKS) expect(await run(runtime.model), name).toBe('passed');
});
