import { createHost, createRuntime, ENGINE, TenonError } from '@tenon/core';
import { scriptedModel } from '@tenon/testing';
import { expect, test, vi } from 'vitest';
import { aborted, plugin, providing } from './support.ts';

const [A, B, C] = ['a', 'b', 'c'].map((name) => ({ name }));
const needing = (name, service, needed) =>
  plugin(name, (host) => host.provide(service, (services) => services.get(needed)));

test('a service is made once, and only when asked for', async () => {
  let made = 0;
  const host = createHost({ plugins: [plugin('counter', (host) => host.provide(A, () => ++made))] });
  expect(made).toBe(0);
  expect(await Promise.all([host.get(A), host.get(A), host.all(A), host.find(B)])).toEqual([1, 1, [1], undefined]);
});

test('a missing service names who needs it and what provides it', async () => {
  const host = createHost({ plugins: [needing('mine', A, ENGINE)] });
  await expect(host.get(A)).rejects.toMatchObject({
    code: 'plugin_missing',
    message: expect.stringMatching(/"engine".*"mine".*onnxEngine\(\)/),
  });
});

test('a doubled service or plugin is named', async () => {
  const host = createHost({ plugins: [providing(A, 1, 'first'), providing(A, 2, 'second')] });
  await expect(host.get(A)).rejects.toThrow('"first" and "second" both provide "a"');
  expect(await host.all(A)).toEqual([1, 2]);
  expect(() => createHost({ plugins: [providing(A, 1), [providing(A, 2)]] })).toThrow('"a" is listed twice');
});

test('a fallback gives way to another provider', async () => {
  const host = createHost({ plugins: [{ ...providing(A, 1), fallback: true }, providing(A, 2)] });
  expect(await host.get(A)).toBe(2);
});

test('a cycle is named, even when it is entered from two sides at once', async () => {
  const host = createHost({ plugins: [needing('one', A, B), needing('two', B, C), needing('three', C, A)] });
  const results = await Promise.allSettled([host.get(A), host.get(B)]);
  for (const { reason } of results) {
    expect(reason.code).toBe('plugin_cycle');
    for (const name of ['one', 'two', 'three']) expect(reason.message).toContain(`"${name}"`);
  }
});

test('a plugin for another contract, or an uncalled factory, is refused', () => {
  expect(() => createHost({ plugins: [{ ...providing(A, 1), contract: 2 }] })).toThrow('written for contract 2');
  expect(() => createHost({ plugins: [scriptedModel] })).toThrow('Call the plugin factory');
});

test('two hosts share nothing, even given the same plugin object', async () => {
  const shared = plugin('shared', (host) => host.provide(A, () => ({})));
  const [first, second] = [createHost({ plugins: [shared, providing(B, 1)] }), createHost({ plugins: [shared] })];
  expect(await first.get(A)).not.toBe(await second.get(A));
  expect(await second.find(B)).toBeUndefined();
});

test('clean-up runs once and in reverse, past one that throws', async () => {
  const order = [];
  const cleaning = (name) =>
    plugin(name, (host) =>
      host.onDispose(() => {
        order.push(name);
        throw new Error('no');
      }),
    );
  const host = createHost({ plugins: [cleaning('first'), cleaning('second')] });
  await Promise.all([host.dispose(), host.dispose()]);
  expect(order).toEqual(['second', 'first']);
});

test('a cancelled start-up cleans up after a factory that was still running', async () => {
  const controller = new AbortController();
  const cleanUp = vi.fn();
  const slow = plugin('slow', (host) =>
    host.provide(ENGINE, async () => {
      queueMicrotask(() => controller.abort());
      await aborted(host.signal);
      host.onDispose(cleanUp);
      throw host.signal.reason;
    }),
  );
  const starting = createRuntime({
    plugins: [{ ...scriptedModel([]), fallback: true }, slow],
    signal: controller.signal,
  });
  await expect(starting).rejects.toMatchObject({ code: 'aborted' });
  expect(cleanUp).toHaveBeenCalledOnce();
});

test('an error from another copy of core is recognised', () => {
  expect(TenonError.isInstance(Object.assign(new Error('x'), { [Symbol.for('tenon.error')]: true }))).toBe(true);
  expect(TenonError.isInstance(new Error('x'))).toBe(false);
});

const wrapping = (name, service, wrapper) => plugin(name, (host) => host.wrap(service, wrapper));
const tagging = (name) => wrapping(name, A, async (inner) => `${name}(${await inner()})`);

test('wrappers go around the service that would have been used, the later outside, wherever they are listed', async () => {
  const host = createHost({
    plugins: [tagging('one'), { ...providing(A, 'spare'), fallback: true }, providing(A, 'a'), tagging('two')],
  });
  expect(await host.get(A)).toBe('two(one(a))');
  expect(await host.all(A)).toEqual(['two(one(spare))', 'two(one(a))']);
});

test('a wrapper provides nothing, and one that does not ask for its service spares it', async () => {
  expect(await createHost({ plugins: [tagging('one')] }).find(A)).toBeUndefined();
  const factory = vi.fn();
  const host = createHost({
    plugins: [plugin('slow', (host) => host.provide(A, factory)), wrapping('cache', A, () => 1)],
  });
  expect([await host.get(A), factory.mock.calls]).toEqual([1, []]);
});

test('a wrapper that asks for itself is a cycle, and doubled providers are named through it', async () => {
  const looping = createHost({ plugins: [providing(A, 1), wrapping('loop', A, (_, services) => services.get(A))] });
  await expect(looping.get(A)).rejects.toMatchObject({ code: 'plugin_cycle' });
  const doubled = createHost({ plugins: [providing(A, 1, 'first'), providing(A, 2, 'second'), tagging('one')] });
  await expect(doubled.get(A)).rejects.toThrow('"first" and "second" both provide');
});

test('a service ends before those that it asked for, however it registers its end, and each ends once', async () => {
  const order = [];
  const disposable = (name) => ({ [Symbol.asyncDispose]: async () => void order.push(name) });
  const host = createHost({
    plugins: [
      plugin('top', (host) =>
        host.provide(A, (services) => {
          host.onDispose(() => void order.push('top'));
          return services.get(B);
        }),
      ),
      plugin('middle', (host) => host.provide(B, (services) => services.get(C).then(() => disposable('middle')))),
      wrapping('copy', B, async (inner) => ({ ...(await inner()) })),
      providing(C, disposable('bottom')),
    ],
  });
  await host.get(A);
  await host.dispose();
  expect(order).toEqual(['top', 'middle', 'bottom']);
  await expect(host.get(A)).rejects.toMatchObject({ code: 'disposed' });
});

test.each([
  [{ plugins: [], rule: [] }, 'Did you mean "rules"?'],
  [{ plugins: [], defaults: { maxToken: 5 } }, 'Did you mean "maxTokens"?'],
  [{ plugins: [], defaults: { sampling: { temprature: 0 } } }, 'Did you mean "temperature"?'],
  [{}, 'plugins is not set'],
])('createRuntime refuses %j', (options, words) => expect(createRuntime(options)).rejects.toThrow(words));
